# Three NATS nodes and three hosts on one machine. `docker compose config` accepts this
# file, but its containers have never been run; see docs/deploying.md.
#
#   docker compose -f deploy/compose.yaml up --build
#
# Only this machine can play, unless ADDRESS is set to one of its own that others reach.
# NATS has no password here, so its ports are not published.
name: headstart

x-nats: &nats
  image: nats:2.15
  restart: unless-stopped

x-host: &host
  build: {context: .., dockerfile: deploy/Dockerfile}
  depends_on: [nats1, nats2, nats3]
  restart: unless-stopped
  stop_grace_period: 30s # a host waits up to 15 s for a store that is failing

services:
  nats1:
    <<: *nats
    command: --name nats1 --jetstream --store_dir /data --cluster_name headstart --cluster nats://0.0.0.0:6222 --routes nats://nats2:6222,nats://nats3:6222
    volumes: [nats1:/data]
  nats2:
    <<: *nats
    command: --name nats2 --jetstream --store_dir /data --cluster_name headstart --cluster nats://0.0.0.0:6222 --routes nats://nats1:6222,nats://nats3:6222
    volumes: [nats2:/data]
  nats3:
    <<: *nats
    command: --name nats3 --jetstream --store_dir /data --cluster_name headstart --cluster nats://0.0.0.0:6222 --routes nats://nats1:6222,nats://nats2:6222
    volumes: [nats3:/data]

  host1:
    <<: *host
    command: --listen :7777 --advertise ${ADDRESS:-127.0.0.1} --nats nats://nats1,nats://nats2,nats://nats3 --metrics :9477
    ports: ["${ADDRESS:-127.0.0.1}:7777:7777/udp", "127.0.0.1:9477:9477"]
    volumes: [host1:/var/lib/headstart]
  host2:
    <<: *host
    command: --listen :7778 --advertise ${ADDRESS:-127.0.0.1} --nats nats://nats1,nats://nats2,nats://nats3 --metrics :9477
    ports: ["${ADDRESS:-127.0.0.1}:7778:7778/udp", "127.0.0.1:9478:9477"]
    volumes: [host2:/var/lib/headstart]
  host3:
    <<: *host
    command: --listen :7779 --advertise ${ADDRESS:-127.0.0.1} --nats nats://nats1,nats://nats2,nats://nats3 --metrics :9477
    ports: ["${ADDRESS:-127.0.0.1}:7779:7779/udp", "127.0.0.1:9479:9477"]
    volumes: [host3:/var/lib/headstart]

volumes: {nats1: {}, nats2: {}, nats3: {}, host1: {}, host2: {}, host3: {}}
