// Holds a sample of a file against an account, to propose a spec or to review one.

import { readCatalog } from '../../../db/cms/accounts.js';
import type { Job } from '../../../db/cms/jobs.js';
import { findExported } from '../../../db/exported.js';
import type { Preview } from '../../../files/preview.js';
import { localeOf } from '../../../operations/plan.js';
import { makePlan } from '../../../rules/plan/make-plan.js';
import { withNewAttributes } from '../../../rules/plan/new-attributes.js';
import { type Catalog, type Key, keyField, type Locale, type Plan } from '../../../rules/plan/plan.js';
import { resolveKeyField } from '../../../rules/plan/targets.js';
import type { Services } from '../../../runtime/services.js';
import type { KeyInput, Spec } from '../../../vocabulary/spec.js';
import { attributesOfFriends } from '../db/friend-samples.js';
import { findOwners } from '../db/sample-owners.js';
import { type EarlierJob, keyInputsOf } from '../rules/earlier.js';
import { keyCandidates, type Probe } from '../rules/key-candidates.js';
import { chooseKeys, type Tried } from '../rules/keys.js';
import { type Known, propose } from '../rules/propose.js';
import { probesOf, review } from '../rules/review.js';
import type { Sample } from '../rules/sample.js';
import type { Proposal, Review } from '../schemas.js';
import { correctedJob, earlierJobs } from './earlier-jobs.js';

export class Study {
  private readonly locale: Locale;
  /** By field, then by key. Each look-up scans the account's friends, so none is made twice. */
  private readonly owners = new Map<string, Map<string, string[]>>();

  private constructor(
    private readonly services: Services,
    private readonly accountId: number,
    private readonly sample: Sample,
    private readonly catalog: Catalog,
    private readonly earlier: EarlierJob[],
  ) {
    this.locale = localeOf(services.settings);
  }

  static async of(services: Services, accountId: number, preview: Preview): Promise<Study> {
    if (preview.fault) throw preview.fault;
    const { header, headerRow, isLog } = preview;
    const shown = preview.sample.filter(({ marks }) => !marks?.hidden);
    const exported = await findExported(services.db, accountId, preview);
    const sample = { header, headerRow, isLog, exported, rows: shown.length > 0 ? shown : preview.sample };
    const catalog = await readCatalog(services.db, accountId, services.settings.WRITABLE_FIELDS);
    return new Study(services, accountId, sample, catalog, await earlierJobs(services, accountId, catalog));
  }

  /** `keys` and `mappings` are the user's own. `corrects` is the job whose error log the file is. */
  async propose({
    corrects,
    ...chosen
  }: Pick<Known, 'keys' | 'mappings'> & { corrects?: Job }): Promise<Proposal> {
    const { services, accountId, sample, catalog, earlier, locale } = this;
    const corrected = await correctedJob(services, accountId, catalog, sample, corrects);
    return propose(sample, {
      catalog,
      locale,
      earlier,
      corrected,
      ...chosen,
      findKeys: () => this.findKeys(),
    });
  }

  async review({ options = {}, ...spec }: Spec): Promise<Review> {
    const plan = this.planOf(spec);
    const keys = await this.tryOnFriends(probesOf(plan, this.sample));
    return review(plan, this.sample, { keys, options, earlier: this.earlier, mappings: spec.mappings });
  }

  /** Keys are worth a review before any column is mapped, though a job would refuse that. */
  private planOf({ uniqueKey, mappings }: Spec): Plan {
    const { catalog, locale } = this;
    if (mappings.length > 0)
      return makePlan(uniqueKey, mappings, withNewAttributes(catalog, mappings), locale);
    const planKey = ({ csvColumn, field }: KeyInput): Key => ({
      column: csvColumn,
      ...resolveKeyField(field, catalog),
    });
    return {
      key: planKey(uniqueKey),
      also: keyInputsOf(uniqueKey).slice(1).map(planKey),
      mappings: [],
      locale,
    };
  }

  private async findKeys(): ReturnType<Known['findKeys']> {
    const { services, accountId, sample, catalog, locale } = this;
    const some = await attributesOfFriends(services.db, accountId);
    const tried = await this.tryOnFriends(keyCandidates(sample, catalog, [...some.values()], locale));
    const found = new Set(tried.flatMap(({ friends }) => friends.flat()));
    return chooseKeys(tried, await attributesOfFriends(services.db, accountId, [...found]), sample);
  }

  private async tryOnFriends<Kind extends Probe>(probes: Kind[]): Promise<Tried<Kind>[]> {
    const fields = new Map(probes.map(({ key }) => [keyField(key), key]));
    await Promise.all(
      [...fields].map(([field, key]) =>
        this.lookUp(
          key,
          probes.flatMap((probe) => (keyField(probe.key) === field ? probe.texts.flat() : [])),
        ),
      ),
    );
    return probes.map((probe) => {
      const owners = this.owners.get(keyField(probe.key));
      return {
        ...probe,
        friends: probe.texts.map((texts) => texts.flatMap((text) => owners?.get(text) ?? [])),
      };
    });
  }

  private async lookUp(key: Key, texts: string[]): Promise<void> {
    const owners = this.owners.get(keyField(key)) ?? new Map<string, string[]>();
    this.owners.set(keyField(key), owners);
    const unknown = [...new Set(texts)].filter((text) => !owners.has(text));
    if (unknown.length === 0) return;
    const found = await findOwners(this.services.db, this.accountId, key, this.locale, unknown);
    for (const text of unknown) owners.set(text, found.get(text) ?? []);
  }
}
