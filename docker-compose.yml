# friendmap and its servers on one machine, for trying it out: `docker compose up --build --wait`.
# The passwords here are public, so every port is on loopback.
name: friendmap

x-settings: &settings
  DATABASE_URL: postgres://friendmap:friendmap@postgres:5432/friendmap
  TEMPORAL_ADDRESS: temporal:7233
  AMQP_URL: amqp://friendmap:friendmap@rabbitmq:5672
  S3_BUCKET: friendmap
  AWS_ENDPOINT_URL_S3: http://seaweedfs:8333
  AWS_REGION: us-east-1
  AWS_ACCESS_KEY_ID: friendmap
  AWS_SECRET_ACCESS_KEY: friendmap
  API_SECRET: ${API_SECRET:-a-public-secret-for-this-machine-only}
  API_URL: http://127.0.0.1:8080

x-check-times: &check-times
  interval: 5s
  timeout: 10s
  retries: 5
  start_period: 60s

x-service: &service
  build: .
  init: true
  restart: unless-stopped
  healthcheck:
    <<: *check-times
    test:
      - CMD
      - node
      - -e
      - "fetch('http://127.0.0.1:8080/healthz').then((response) => process.exit(response.ok ? 0 : 1))"

x-job-servers: &job-servers
  migrate: { condition: service_completed_successfully }
  temporal: { condition: service_healthy }
  bucket: { condition: service_completed_successfully }

services:
  postgres:
    image: postgres:17.6-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: friendmap
      POSTGRES_PASSWORD: friendmap
    # Parallel joins on a large import outgrow Docker's 64 MB.
    shm_size: 256mb
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check-times
      # Over TCP: the server that first creates the database answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=friendmap]

  temporal:
    image: temporalio/temporal:1.9.1
    restart: unless-stopped
    command:
      - server
      - start-dev
      - --ip=0.0.0.0
      - --db-filename=/home/temporal/temporal.db
      - --dynamic-config-value=frontend.enableServerVersionCheck=false
    ports: ["127.0.0.1:7233:7233", "127.0.0.1:8233:8233"]
    # The image's user may write only to its home.
    volumes: ["temporal:/home/temporal"]
    healthcheck:
      <<: *check-times
      test: [CMD, temporal, operator, cluster, health, "--address=127.0.0.1:7233"]

  rabbitmq:
    image: rabbitmq:4.1.4-management-alpine
    restart: unless-stopped
    # Its data is filed under the host's name.
    hostname: rabbitmq
    # A health check as root could create a cookie file that the server cannot read.
    user: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: friendmap
      RABBITMQ_DEFAULT_PASS: friendmap
    ports: ["127.0.0.1:5672:5672", "127.0.0.1:15672:15672"]
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    healthcheck:
      <<: *check-times
      test: [CMD, rabbitmq-diagnostics, --quiet, check_port_listener, "5672"]

  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: [server, -s3, -ip=seaweedfs, -ip.bind=0.0.0.0, -master.volumePreallocate=false]
    environment:
      AWS_ACCESS_KEY_ID: friendmap
      AWS_SECRET_ACCESS_KEY: friendmap
    ports: ["127.0.0.1:8333:8333"]
    volumes: ["seaweedfs:/data"]
    healthcheck:
      <<: *check-times
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

  bucket:
    image: chrislusf/seaweedfs:4.18
    entrypoint: [sh, -ec]
    command:
      - |
        run() { echo "$$1" | weed shell -master=seaweedfs:9333; }
        exists() { run s3.bucket.list | grep -qw friendmap; }
        exists || run 's3.bucket.create -name friendmap'
        exists
    depends_on:
      seaweedfs: { condition: service_healthy }

  migrate:
    build: .
    command: [migrate, --cms]
    environment: *settings
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *service
    command: [worker]
    environment: &monitored
      <<: *settings
      HEALTH_HOST: 0.0.0.0
      HEALTH_PORT: 8080
      METRICS_PORT: 9464
    # Time to finish the chunk in hand.
    stop_grace_period: 1m
    ports: ["127.0.0.1:9464:9464"]
    depends_on: *job-servers

  bridge:
    <<: *service
    command: [bridge]
    environment: *monitored
    ports: ["127.0.0.1:9465:9464"]
    depends_on:
      <<: *job-servers
      rabbitmq: { condition: service_healthy }

  api:
    <<: *service
    command: [api]
    environment:
      <<: *settings
      API_HOST: 0.0.0.0
      API_PORT: 8080
      HEALTH_HOST: 0.0.0.0
      METRICS_PORT: 9464
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:9466:9464"]
    depends_on: *job-servers

volumes:
  postgres:
  rabbitmq:
  seaweedfs:
  temporal:
