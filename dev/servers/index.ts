export { findChromium } from './chromium.js';
export { scratchDir } from './folders.js';
export { findPgBouncer, startPgBouncer } from './pgbouncer.js';
export { freePort } from './ports.js';
export { startPostgres } from './postgres.js';
export { findPromtool } from './promtool.js';
export { startRabbitMq } from './rabbitmq.js';
export { startS3 } from './s3.js';
export { startTemporal } from './temporal.js';
