# For `promtool test rules`: which alerts fire after 20 minutes of a healthy site, and of a sick one.
rule_files: [../examples/alerts.yml]
tests:
  - name: a till's import in which most members are no friends, a pause, and a file that its uploader must mend
    interval: 1m
    input_series:
      - { series: 'friendmap_up{part="worker"}', values: 1x20 }
      - { series: 'friendmap_up{part="postgres"}', values: 1x5 0 1x13 }
      - { series: 'friendmap_rows_total{kind="import",outcome="no_match"}', values: _x5 9000x15 }
      - { series: 'friendmap_rows_total{kind="import",outcome="updated"}', values: _x5 950x15 }
      - { series: 'friendmap_rows_total{kind="import",outcome="invalid_date"}', values: _x5 50x15 }
      - { series: 'friendmap_rows_total{kind="dry_run",outcome="invalid_date"}', values: _x5 5000x15 }
      - { series: 'friendmap_unfinished_jobs{waiting_for="paused"}', values: 1x20 }
      - { series: 'friendmap_oldest_unfinished_job_age_seconds{waiting_for="paused"}', values: 90000x20 }
      - { series: 'friendmap_failed_jobs{kind="import",code="malformed_file"}', values: 1x20 }
      - { series: 'friendmap_held_files{account="1",saved_import="till"}', values: 0x20 }
      - { series: 'friendmap_api_request_duration_seconds_count{status="404"}', values: 0+5x20 }
    promql_expr_test:
      - { expr: 'ALERTS{alertstate="firing"}', eval_time: 20m, exp_samples: [] }

  - name: everything wrong at once
    interval: 1m
    input_series:
      - { series: 'friendmap_up{part="worker"}', values: 0x20 }
      - { series: 'friendmap_up{part="postgres"}', values: 0x20 }
      - { series: 'friendmap_rows_total{kind="import",outcome="no_match"}', values: _x5 9000x15 }
      - { series: 'friendmap_rows_total{kind="import",outcome="updated"}', values: _x5 500x15 }
      - { series: 'friendmap_rows_total{kind="import",outcome="invalid_date"}', values: _x5 500x15 }
      - { series: 'friendmap_unfinished_jobs{waiting_for="storage"}', values: 1x20 }
      - { series: 'friendmap_oldest_unfinished_job_age_seconds{waiting_for="turn"}', values: 90000x20 }
      - { series: 'friendmap_oldest_unfinished_job_age_seconds{waiting_for="start"}', values: 4000x20 }
      - { series: 'friendmap_failed_jobs{kind="import",code="worker_died"}', values: 1x20 }
      - { series: 'friendmap_held_files{account="1",saved_import="till"}', values: 1x20 }
      - { series: 'friendmap_last_good_file_age_seconds{account="1",saved_import="till"}', values: 99000x20 }
      - { series: 'friendmap_dead_letters_total{queue="jobs"}', values: _x5 1x15 }
      - { series: 'friendmap_api_request_duration_seconds_count{status="500"}', values: 0+5x20 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="FriendmapNoWorker"}', value: 1 }
          - { labels: '{alertname="FriendmapServerDown"}', value: 1 }
          - { labels: '{alertname="FriendmapJobStalled"}', value: 1 }
          - { labels: '{alertname="FriendmapJobTakesLong"}', value: 1 }
          - { labels: '{alertname="FriendmapJobNotStarted"}', value: 1 }
          - { labels: '{alertname="FriendmapJobFailed"}', value: 1 }
          - { labels: '{alertname="FriendmapFaultyRows"}', value: 1 }
          - { labels: '{alertname="FriendmapFileHeld"}', value: 1 }
          - { labels: '{alertname="FriendmapNoGoodFile"}', value: 1 }
          - { labels: '{alertname="FriendmapDeadLetters"}', value: 1 }
          - { labels: '{alertname="FriendmapApiErrors"}', value: 1 }

  - name: the only process is gone, and its gauges with it
    interval: 1m
    input_series:
      - { series: 'friendmap_up{part="worker"}', values: 1x2 stale }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="FriendmapNoWorker"}', value: 1 }]
