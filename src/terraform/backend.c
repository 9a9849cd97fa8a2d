/*
 * Reads the backend that `init` has recorded in .terraform/terraform.tfstate,
 * and compares it with terraform_remote_state blocks.
 */

#include "terraform/backend.h"

#include "addr/addr.h"
#include "base/path.h"
#include "config/trace.h"
#include "terraform/call.h"
#include "value/secret_names.h"
#include "value/secret_text.h"

/*
 * `keys` are the settings that say which state is meant, and end with NULL.
 * Usually two blocks read one state if those settings and the workspace are
 * equal. Where one state has several spellings, `location` is compared in their
 * place: an expression over the settings, s.c, and the workspace, s.w.
 */
struct backend_kind {
	const char *type, *keys[5], *location;
};

static const struct backend_kind kinds[] = {
	{ "azurerm",
	  .keys = { "storage_account_name", "container_name", "key" } },
	{ "consul", .keys = { "path" } },
	{ "cos", .keys = { "bucket", "prefix", "key" } },
	{ "gcs", .keys = { "bucket", "prefix" } },
	{ "http", .keys = { "address" } },
	{ "kubernetes", .keys = { "secret_suffix", "namespace" } },
	{ "local",
	  { "path" },
	  "abspath(s.w == \"default\" ? try(s.c.path, \"terraform.tfstate\") : "
	  "\"${try(s.c.workspace_dir, \"terraform.tfstate.d\")}/${s.w}/terraform.tfstate\")" },
	{ "oci", .keys = { "namespace", "bucket", "key" } },
	{ "oss", .keys = { "bucket", "prefix", "key" } },
	{ "pg", .keys = { "conn_str", "schema_name" } },
	{ "remote",
	  { "organization" },
	  "[s.c.organization, try(s.c.workspaces.name, \"${s.c.workspaces.prefix}${s.w}\")]" },
	{ "s3",
	  { "bucket" },
	  "[s.c.bucket, s.w == \"default\" ? s.c.key : "
	  "\"${try(s.c.workspace_key_prefix, \"env:\")}/${s.w}/${s.c.key}\"]" },
};

/*
 * All that a reader is given, at any depth. What is not listed may be a
 * credential.
 */
static const char *const copied[] = { "address",
				      "assume_role",
				      "bucket",
				      "conn_str",
				      "container_name",
				      "datacenter",
				      "endpoint",
				      "endpoints",
				      "environment",
				      "force_path_style",
				      "hostname",
				      "iam",
				      "impersonate_service_account",
				      "key",
				      "name",
				      "namespace",
				      "organization",
				      "path",
				      "prefix",
				      "profile",
				      "region",
				      "resource_group_name",
				      "role_arn",
				      "s3",
				      "schema_name",
				      "scheme",
				      "secret_suffix",
				      "skip_credentials_validation",
				      "skip_metadata_api_check",
				      "skip_region_validation",
				      "skip_requesting_account_id",
				      "skip_s3_checksum",
				      "sts",
				      "storage_account_name",
				      "subscription_id",
				      "tenant_id",
				      "use_azuread_auth",
				      "use_msi",
				      "use_oidc",
				      "use_path_style",
				      "workspace_key_prefix",
				      "workspaces",
				      NULL };

static const struct backend_kind *kind_of(const struct backend *backend)
{
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (!strcmp(kinds[i].type, backend->type))
			return &kinds[i];
	return NULL;
}

/*
 * HCP Terraform may be told its workspaces by tags or by a prefix. A reader
 * names just one.
 */
static void name_workspace(struct arena *arena, struct backend *backend,
			   const char *workspace)
{
	struct json *workspaces = json_get(backend->config, STR("workspaces")),
		    *name = json_get(workspaces, STR("name")),
		    *prefix = json_get(workspaces, STR("prefix"));

	backend->type = "remote";
	if (name && name->kind == JSON_NULL) {
		name->kind = JSON_STRING;
		name->text =
			str_printf(arena, "%.*s%s",
				   STR_ARG(json_string(prefix)), workspace);
	}
	if (prefix)
		prefix->kind = JSON_NULL;
}

struct backend backend_read(const struct directory *directory,
			    const char *workspace)
{
	struct arena *arena = directory->runner->arena;
	const struct json *stub = json_get(
		directory_json(directory, "terraform.tfstate"), STR("backend"));
	struct str type = json_string(json_get(stub, STR("type")));
	struct backend backend = { type.len ? str_cstr(arena, type) : "local",
				   json_get(stub, STR("config")),
				   .directory = directory->path };

	if (str_is(type, "cloud") || str_is(type, "remote"))
		name_workspace(arena, &backend, workspace);
	return backend;
}

bool backend_is_partial(const struct directory *directory,
			const struct hcl *block)
{
	static const char *const places[] = { "address",
					      "bucket",
					      "container_name",
					      "key",
					      "namespace",
					      "organization",
					      "path",
					      "prefix",
					      "schema_name",
					      "secret_suffix",
					      "storage_account_name",
					      "workspace_dir",
					      "workspace_key_prefix",
					      "workspaces",
					      NULL };
	struct arena *arena = directory->runner->arena;
	struct backend backend = backend_read(directory, "");
	/* Only the local backend has a place by default. */
	bool is_located = !strcmp(backend.type, "local");

	if (!hcl_is(block, HCL_BLOCK, "backend"))
		return false;
	JSON_EACH (setting, backend.config) {
		struct str written = literal_text(
			arena,
			hcl_value(block, str_cstr(arena, setting->name)));

		if (setting->kind == JSON_NULL ||
		    !str_among(setting->name, places))
			continue;
		/* `workspaces` is a block, which JSON spells as an argument. */
		if (setting->kind == JSON_STRING
			    ? !str_equal(written, setting->text)
			    : !hcl_find(block, HCL_BLOCK, setting->name) &&
				      !hcl_find(block, HCL_ATTRIBUTE,
						setting->name))
			return true;
		is_located = true;
	}
	return !is_located && !hcl_value(block, "conn_str");
}

bool is_remote_state(const struct hcl *block)
{
	return hcl_is(block, HCL_BLOCK, "data") &&
	       hcl_is(block->child, HCL_LABEL, "terraform_remote_state") &&
	       hcl_value(block, "backend");
}

/* A path of the local backend, as seen from `reader`; absolute for NULL. */
static struct str local_path(struct arena *arena, const struct backend *backend,
			     const char *name, const char *reader)
{
	struct str path =
		json_string(json_get(backend->config, str_from(name)));
	bool is_absolute = str_starts(path, STR("/"));
	const char *whole;

	if (!path.len)
		path = strcmp(name, "path") != 0 ? STR("terraform.tfstate.d")
						 : STR("terraform.tfstate");
	whole = path_joined(arena, is_absolute ? "/" : backend->directory,
			    path);
	return str_from(reader && !is_absolute
				? path_relative(arena, reader, whole)
				: whole);
}

/* A URL may hold a login or a token. */
static bool holds_credential(const struct json *setting)
{
	struct str text = json_string(setting);

	return text.len &&
	       (text_gives_secret_away(text, NULL, NULL) ||
		(str_find(text, STR("://")) &&
		 (str_find(text, STR("@")) || str_find(text, STR("?")))));
}

static bool is_copied(const struct json *setting)
{
	return str_among(setting->name, copied) && !holds_credential(setting);
}

/* The members of `object` as HCL, each on a line. */
static void write_settings(struct buf *out, const struct json *object,
			   const char *margin, bool keeps_credentials)
{
	JSON_EACH (item, object) {
		struct buf value = { .arena = out->arena };

		if (keeps_credentials ? !str_among(item->name, copied)
				      : !is_copied(item))
			continue;
		if (item->kind == JSON_STRING && item->text.len)
			hcl_quote(&value, item->text);
		else if (json_is_true(item))
			buf_puts(&value, "true");
		else if (item->kind == JSON_OBJECT)
			write_settings(&value, item,
				       arena_printf(out->arena, "%s  ", margin),
				       keeps_credentials);
		if (value.len && item->kind == JSON_OBJECT)
			buf_printf(out, "%s%.*s = {\n%s%s}\n", margin,
				   STR_ARG(item->name), buf_cstr(&value),
				   margin);
		else if (value.len)
			buf_printf(out, "%s%.*s = %s\n", margin,
				   STR_ARG(item->name), buf_cstr(&value));
	}
}

/*
 * The `config` of a block in the directory `reader`. If `reader` is NULL, the
 * text is only for the mirror: its paths are absolute, and a URL keeps its
 * login.
 */
static const char *config_text(struct arena *arena,
			       const struct backend *backend,
			       bool has_workspaces, const char *reader)
{
	struct buf out = { .arena = arena };

	buf_puts(&out, "{\n");
	if (strcmp(backend->type, "local") != 0) {
		write_settings(&out, backend->config, "  ", !reader);
	} else {
		for (int i = 0; i <= has_workspaces; i++) {
			const char *name = i ? "workspace_dir" : "path";

			buf_printf(&out, "  %s = ", name);
			hcl_quote(&out,
				  local_path(arena, backend, name, reader));
			buf_putc(&out, '\n');
		}
	}
	buf_putc(&out, '}');
	return buf_cstr(&out);
}

const char *backend_config_text(struct arena *arena,
				const struct backend *backend,
				bool has_workspaces, const char *reader)
{
	const struct backend_kind *kind = kind_of(backend);
	bool is_located = !strcmp(backend->type, "local");

	for (size_t i = 0; kind && kind->keys[i]; i++) {
		const struct json *setting =
			json_get(backend->config, str_from(kind->keys[i]));

		if (holds_credential(setting))
			return NULL;
		is_located |= json_string(setting).len > 0;
	}
	return is_located ? config_text(arena, backend, has_workspaces, reader)
			  : NULL;
}

struct str backend_credential(const struct backend *backend)
{
	JSON_EACH (item, backend->config)
		if (json_string(item).len && !is_copied(item) &&
		    (is_secret_name(item->name) || holds_credential(item)))
			return item->name;
	return NO_STR;
}

const char *backend_test(struct arena *arena, const struct backend *backend,
			 const char *workspace, const struct hcl *block)
{
	const struct backend_kind *kind = kind_of(backend);
	const struct hcl *config = hcl_value(block, "config"),
			 *own = hcl_value(block, "workspace");
	struct buf location = { .arena = arena };

	if (!kind)
		return "false";
	buf_puts(&location, kind->location ? kind->location : "[s.w");
	for (size_t i = 0; !kind->location && kind->keys[i]; i++)
		buf_printf(&location, ", try(s.c.%s, null)", kind->keys[i]);
	buf_puts(&location, kind->location ? "" : "]");
	return arena_printf(
		arena,
		"try((%.*s\n) == \"%s\" && length(distinct([for s in [\n"
		"{ c = (%.*s\n), w = coalesce(%.*s\n, \"default\") },\n"
		"{ c = %s, w = %s },\n] : jsonencode(%s)])) == 1, false)",
		STR_ARG(hcl_value(block, "backend")->text), backend->type,
		STR_ARG(config ? config->text : STR("{}")),
		STR_ARG(own ? own->text : STR("null")),
		config_text(arena, backend, true, NULL), workspace,
		buf_cstr(&location));
}

bool backend_may_be_read(struct arena *arena, const struct backend *backend,
			 const struct hcl *block, const char *reader)
{
	const struct hcl *config = hcl_value(block, "config");
	struct str type = literal_text(arena, hcl_value(block, "backend"));
	static const char *const names[] = { "address", "bucket", "key", "path",
					     "prefix" };

	if (type.ptr && !str_is(type, backend->type))
		return false;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct str given = literal_text(
				   arena, object_member(arena, config,
							str_from(names[i]))),
			   own = json_string(json_get(backend->config,
						      str_from(names[i])));

		if (given.len && !strcmp(backend->type, "local"))
			return str_starts(
				str_from(path_joined(
					arena, *given.ptr == '/' ? "/" : reader,
					given)),
				local_path(arena, backend, "path", NULL));
		/* In S3, a workspace's key ends with that of the backend. */
		if (given.len && own.len && !str_ends(given, own))
			return false;
	}
	return true;
}
