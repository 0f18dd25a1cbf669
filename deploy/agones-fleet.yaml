# Hosts as an Agones Fleet. This file has never been applied to a cluster; see docs/deploying.md.
#
# It needs the image that deploy/Dockerfile builds, and a NATS cluster with JetStream behind the Service "nats".
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: headstart
spec:
  replicas: 3
  scheduling: Distributed # so that a machine which fails leaves hosts to take its matches
  strategy:
    type: RollingUpdate
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic # the host asks the sidecar which it got
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 30 # a host waits up to 15 s for a store that is failing
          containers:
            - name: host
              image: headstart:latest # as it is named in your registry
              args: [--nats, "nats://nats:4222", --metrics, ":9477", --log-format, json]
              envFrom:
                - secretRef: # NATS_USER, NATS_PASSWORD, HEADSTART_PASSWORD
                    name: headstart
                    optional: true
              resources:
                requests: {cpu: "1", memory: 256Mi}
                limits: {memory: 1Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
