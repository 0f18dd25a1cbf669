# Prometheus alert rules for hosts that are scraped as the job "headstart". docs/deploying.md says what to do about each.
groups:
  - name: headstart
    rules:
      - alert: HeadstartHostDown
        expr: up{job="headstart"} == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is not answering"

      - alert: HeadstartNotStoring
        expr: headstart_store_up == 0
        for: 30s # an election takes less
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot store its rooms; its /readyz says why"

      - alert: HeadstartStoreSlow
        expr: histogram_quantile(0.99, rate(headstart_store_seconds_bucket[5m])) > 0.25
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "One write in 100 from {{ $labels.instance }} takes over 250 ms"

      - alert: HeadstartTakeovers
        expr: increase(headstart_takeovers_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has taken rooms from a host that died, froze or was cut off"

      - alert: HeadstartFleetSplit
        expr: min by (job) (headstart_hosts) < count by (job) (headstart_hosts) and max by (job) (headstart_hosts) > 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Some hosts do not hear all of the others

      - alert: HeadstartTicksSlow
        expr: histogram_quantile(0.99, rate(headstart_tick_seconds_bucket[5m])) > 0.016
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "One step in 100 on {{ $labels.instance }} takes over 16 ms"
