# A host and its page. This file has never been run through Docker; see docs/deploying.md.
#
#   docker build -f deploy/Dockerfile -t headstart .
#   docker run -p 7777:7777/udp -v headstart:/var/lib/headstart --stop-timeout 30 headstart
FROM golang:1.26 AS build
ARG VERSION=devel
ENV CGO_ENABLED=0
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    go build -trimpath -ldflags "-s -w -X example.com/headstart/internal/cli.version=$VERSION" -o /out/headstart-host ./cmd/host && \
    scripts/build-web /out/web && \
    mkdir /out/state

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/headstart-host /headstart-host
COPY --from=build /out/web /web
# The host's key and, without --nats, its rooms.
COPY --from=build --chown=65532:65532 /out/state /var/lib/headstart
ENV XDG_CONFIG_HOME=/var/lib
USER 65532:65532
EXPOSE 7777/udp
ENTRYPOINT ["/headstart-host"]
