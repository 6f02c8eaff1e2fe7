-- Fits friendmap to other-cms.sql. Run it as the owner of the database and its tables, and set CMS_SCHEMA=cms_views.
create schema cms_views;

create view cms_views.line_oa as
select channel_id as id, tenant_id as organization_id, slug as line_oa_hash,
  title as name, access_token as channel_access_token
from channels;

create view cms_views.line_user as
select contact_id as id, channel_id as line_oa_id, tenant_id as organization_id, line_uid as user_id,
  nickname as display_name, avatar_url as picture_url, given_name as firstname, family_name as lastname,
  phone as mobile_no, mail as email, extras as custom_attribute, modified_at as updated_at
from contacts where deleted_at is null;

create view cms_views.attribute_definition as
select channel_id as line_oa_id, code as key, title as label, to_jsonb(choices) as options,
  case kind when 'TEXT' then 'string' else lower(kind) end as data_type
from contact_fields;

create view cms_views.import_mapping_job as
select upload_id as id, channel_id as line_oa_id, tenant_id as organization_id, original_name as file_name,
  object_key as file_path, state as status, match_on as unique_key, column_map as mappings,
  preview as validation, outcome as stats, created_at, modified_at as updated_at
from contact_uploads;

create view cms_views.line_user_import as
select batch_id as id, channel_id as line_oa_id, tenant_id as organization_id, caption as title,
  original_name as file_name, object_key as file_path, archive_key as archive_path,
  row_count as total_records, done_count as total_processed, attempts as process_attempt, state as status,
  outcome as summary_stats, remark as note, created_at, modified_at as updated_at
from uid_batches;

create view cms_views.line_user_import_detail as
select row_id as id, batch_id as import_id, line_uid as line_user_id, profile as line_user_profile,
  state as status, problem as error_message
from uid_batch_rows;

-- Instead of grants.sql. The role needs no right on the tables behind the views, only on their sequences.
create schema friendmap;
grant usage, create on schema friendmap to friendmap_app;
do $$ begin execute format('grant temporary on database %I to friendmap_app', current_database()); end $$;
grant usage on schema cms_views, public to friendmap_app;
grant select on all tables in schema cms_views to friendmap_app;
grant insert, update on cms_views.line_user, cms_views.import_mapping_job, cms_views.line_user_import
  to friendmap_app;
grant insert, delete on cms_views.line_user_import_detail to friendmap_app;
grant usage on sequence contacts_contact_id_seq, contact_uploads_upload_id_seq to friendmap_app;
