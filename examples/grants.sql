-- All that the role friendmap_app needs on a CMS with the expected names.
-- Run it as a role that owns the database and the CMS's tables. That need not be a superuser.
create schema friendmap;
grant usage, create on schema friendmap to friendmap_app;
do $$ begin execute format('grant temporary on database %I to friendmap_app', current_database()); end $$;
grant usage on schema public to friendmap_app;
grant select (id, organization_id, line_oa_hash, name) on line_oa to friendmap_app;
grant select on line_user, attribute_definition, import_mapping_job to friendmap_app;
-- The first five are WRITABLE_FIELDS.
grant update (display_name, firstname, lastname, email, mobile_no, custom_attribute, updated_at)
  on line_user to friendmap_app;
grant insert, update on import_mapping_job to friendmap_app;
grant usage on sequence import_mapping_job_id_seq to friendmap_app;

-- For the friend import only.
grant select (channel_access_token) on line_oa to friendmap_app;
grant insert on line_user to friendmap_app;
grant select, insert, update on line_user_import to friendmap_app;
grant select, insert, delete on line_user_import_detail to friendmap_app;
grant usage on sequence line_user_id_seq, line_user_import_id_seq to friendmap_app;

-- Optional: lets "friendmap define" and the import page create attributes.
-- grant insert (line_oa_id, key, label, data_type, options) on attribute_definition to friendmap_app;
