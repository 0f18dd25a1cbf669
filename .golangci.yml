version: "2"

run:
  allow-parallel-runners: true
  build-tags: [window, browser, fleet, peers, wine]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^float(32|64)$
          msg: the rules run on integers, so that every machine gets the same result
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way; docs/architecture.md draws the layers.
    depguard:
      rules:
        ebitengine-stays-in-the-window:
          files: ["$all", "!**/render/**", "!**/cmd/game/**", "!**/examples/**"]
          deny:
            - pkg: github.com/hajimehoshi/ebiten
              desc: only render and cmd/game reach Ebitengine
            - pkg: example.com/headstart/render
              desc: only cmd/game opens a window
        quic-stays-in-the-transport:
          files: ["$all", "!**/net/internal/transport/**", "!$test"]
          list-mode: lax
          allow: [github.com/quic-go/quic-go/testutils/simnet] # sockets in memory
          deny:
            - pkg: github.com/quic-go
              desc: only net/internal/transport speaks QUIC
        nats-stays-in-the-fleet:
          files: ["$all", "!**/internal/lab/cluster/node.go", "!**/net/fleet/**", "!$test"]
          deny:
            - pkg: github.com/nats-io
              desc: only net/fleet speaks to NATS
        only-the-host-links-the-fleet:
          files: ["$all", "!**/cmd/host/**", "!$test"]
          deny:
            - pkg: example.com/headstart/net/fleet
              desc: it holds a NATS server, which the window and the page do without
        libraries-know-no-command:
          files: ["**/game/**", "!**/cmd/**", "!$test"]
          deny:
            - pkg: example.com/headstart/internal
              desc: what the commands share is built on the rules and the netcode
        netcode-knows-no-game:
          files: ["**/net/**", "**/predict/**"] # tests too, as a user's go mod tidy follows their imports
          deny:
            - pkg: example.com/headstart/internal
              desc: the netcode is a library for any game
            - pkg: example.com/headstart/render
              desc: the netcode is a library for any game
            - pkg: example.com/headstart/game
              desc: the netcode is a library for any game
            - pkg: example.com/headstart/assets
              desc: the netcode is a library for any game
            - pkg: example.com/headstart$
              desc: the netcode is a library for any game
        predict-stands-alone:
          files: ["**/predict/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
        game-is-pure:
          files: ["**/game/**", "!**/game/online/**", "!**/cmd/**", "!$test"]
          deny:
            - pkg: example.com/headstart/net
              desc: the rules know nothing of the network
            - pkg: example.com/headstart/predict
              desc: the rules know nothing of prediction
            - pkg: net$
              desc: the rules open no socket
        client-is-not-the-host:
          files: ["**/net/client/**", "**/render/**", "!$test"]
          deny:
            - pkg: example.com/headstart/net/host
              desc: a client knows the host only by its messages
            - pkg: example.com/headstart/internal/launch$
              desc: the window starts a host only through render.Host
        host-is-not-a-client:
          files: ["**/net/host/**", "!$test"]
          deny:
            - pkg: example.com/headstart/net/client
              desc: the host knows a client only by its messages
        wire-is-below-both-ends:
          files: ["**/net/internal/**", "**/net/link/**", "!$test"]
          deny:
            - pkg: example.com/headstart/net/client
              desc: imports run downward
            - pkg: example.com/headstart/net/host
              desc: imports run downward
        assets-are-data:
          files: ["**/assets/**", "!$test"]
          list-mode: strict
          allow: [$gostd]
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: ^game/(internal/.*|[^/]*)\.go$
      - linters: [forbidigo]
        path: (_test|game/tiles|game/internal/datafile/.*)\.go$

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [example.com/headstart]
