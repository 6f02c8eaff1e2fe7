# Prometheus alert rules for friendmap. Name this file under rule_files, and scrape each process's METRICS_PORT.
# Workers and APIs all show the same gauges, so the rules take max() and never sum() them.
#
# No rule is about the status "partial". A healthy till import ends so, because most members are not friends.
groups:
  - name: friendmap
    rules:
      - alert: FriendmapNoWorker
        expr: max(friendmap_up{part="worker"}) == 0 or absent(friendmap_up)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No worker is seen to poll Temporal, so no job moves. Run "friendmap doctor".

      - alert: FriendmapServerDown
        expr: friendmap_up{part!="worker"} == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} gets no usable answer from {{ $labels.part }}. Run "friendmap doctor".'

      - alert: FriendmapJobStalled
        expr: max by (waiting_for) (friendmap_unfinished_jobs{waiting_for!~"nothing|start|turn|paused|busy"}) > 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: 'Jobs have waited 15 minutes for: {{ $labels.waiting_for }}. "friendmap doctor" names them.'

      # Also one that waits behind a paused job.
      - alert: FriendmapJobTakesLong
        expr: max(friendmap_oldest_unfinished_job_age_seconds{waiting_for!~"start|paused"}) > 3 * 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A job began over three hours ago, and has not ended.

      - alert: FriendmapJobNotStarted
        expr: max(friendmap_oldest_unfinished_job_age_seconds{waiting_for="start"}) > 3600
        labels: { severity: warning }
        annotations:
          summary: A job of the CMS has been pending for an hour, unchecked. See that the bridge runs and that its message was sent.

      # The other codes are faults of a file, which its uploader has been told.
      - alert: FriendmapJobFailed
        expr: max by (code) (friendmap_failed_jobs{code=~"internal_error|worker_died|database_.*|storage_.*"}) > 0
        labels: { severity: critical }
        annotations:
          summary: "A job has failed as {{ $labels.code }}, which its uploader cannot mend."

      # increase() misses a counter's first event, so a new series counts whole.
      - record: friendmap:imported_rows:increase1h
        expr: >
          sum by (outcome) ((friendmap_rows_total{kind="import"} unless friendmap_rows_total offset 1h)
          or increase(friendmap_rows_total{kind="import"}[1h]))

      - alert: FriendmapFaultyRows
        expr: >
          sum(friendmap:imported_rows:increase1h{outcome!~"updated|unchanged|merged|filtered|no_match|forgotten"})
          / sum(friendmap:imported_rows:increase1h{outcome!~"filtered|no_match|forgotten"}) > 0.2
          and sum(friendmap:imported_rows:increase1h{outcome!~"filtered|no_match|forgotten"}) >= 100
        labels: { severity: warning }
        annotations:
          summary: Over a fifth of the last hour's rows had errors, leaving aside those that match nobody.

      - alert: FriendmapFileHeld
        expr: max by (account, saved_import) (friendmap_held_files) > 0
        labels: { severity: warning }
        annotations:
          summary: "A file of {{ $labels.saved_import }} in account {{ $labels.account }} waits for an answer."

      # For nightly files. Leave out, by their labels, the saved imports that get fewer.
      - alert: FriendmapNoGoodFile
        expr: max by (account, saved_import) (friendmap_last_good_file_age_seconds) > 26 * 3600
        labels: { severity: warning }
        annotations:
          summary: "No file of {{ $labels.saved_import }} in account {{ $labels.account }} has gone in for 26 hours."

      - alert: FriendmapDeadLetters
        expr: >
          sum by (queue) ((friendmap_dead_letters_total unless friendmap_dead_letters_total offset 1h)
          or increase(friendmap_dead_letters_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "A bad message has gone to {{ $labels.queue }}.dlq, and its job stays pending."

      - alert: FriendmapApiErrors
        expr: sum(rate(friendmap_api_request_duration_seconds_count{status=~"5..", route!="/readyz"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The API has been answering with errors of its own for ten minutes.
