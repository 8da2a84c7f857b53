/* The way of an HTTP request to the plant and back, and the two that carry command text. */
#include "engine/session/fb-ask-api.h"
#include "engine/session/fb-engine.h"
#include "engine/session/server/fb-api-private.h"

#include <glib/gi18n-lib.h>

struct FbApi
{
  FbSite *site;
  GList *calls; /* of FbApiCall */
};

/* ---- Responses ---- */

/* Takes @text. */
static void
respond (SoupServerMessage *message, guint status, const char *type, char *text)
{
  SoupMessageHeaders *headers = soup_server_message_get_response_headers (message);

  soup_server_message_set_status (message, status, NULL);
  soup_message_headers_replace (headers, "Cache-Control", "no-store");
  soup_message_headers_replace (headers, "X-Content-Type-Options", "nosniff");
  soup_server_message_set_response (message, type, SOUP_MEMORY_TAKE, text, strlen (text));
}

static int
append_json (const char *piece, size_t size, void *text)
{
  g_string_append_len (text, piece, (gssize) size);
  return 0;
}

/* Takes @body. */
static void
respond_with_json (SoupServerMessage *message, guint status, json_t *body)
{
  GString *text = g_string_new (NULL);

  json_dump_callback (body, append_json, text, 0);
  json_decref (body);
  respond (message, status, "application/json", g_string_free (g_string_append_c (text, '\n'), FALSE));
}

static void
respond_with_refusal (SoupServerMessage *message, guint status, int line, const char *reason)
{
  g_autofree char *valid = g_utf8_make_valid (reason, -1);

  respond_with_json (
      message, status,
      json_pack ("{s:o*, s:s}", "line", line > 0 ? json_integer (line) : NULL, "reason", valid));
}

void
fb_api_refuse (SoupServerMessage *message, guint status, const char *reason)
{
  respond_with_refusal (message, status, 0, reason);
}

/* ---- Calls ---- */

static void
free_call (FbApiCall *self)
{
  self->api->calls = g_list_remove (self->api->calls, self);
  g_clear_pointer (&self->visit, fb_visit_free);
  g_signal_handlers_disconnect_by_data (self->message, self);
  g_object_unref (self->message);
  fb_user_unref (self->user);
  g_hash_table_unref (self->parameters);
  g_strfreev (self->tags);
  g_free (self);
}

/* Its message has the response. */
static void
end_call (FbApiCall *self)
{
  g_autoptr (SoupServerMessage) paused = self->visit != NULL ? g_object_ref (self->message) : NULL;

  free_call (self);
  if (paused != NULL)
    soup_server_message_unpause (paused);
}

void
fb_api_call_reply (FbApiCall *self, json_t *body)
{
  respond_with_json (self->message, SOUP_STATUS_OK, body);
  end_call (self);
}

static void
refuse_call (FbApiCall *self, guint status, int line, const char *reason)
{
  respond_with_refusal (self->message, status, line, reason);
  end_call (self);
}

void
fb_api_call_refuse (FbApiCall *self, const GError *error)
{
  refuse_call (self, SOUP_STATUS_BAD_REQUEST, 0, error->message);
}

static guint
choose_status (const GError *error)
{
  if (g_error_matches (error, FB_ERROR, FB_ERROR_FORBIDDEN))
    return SOUP_STATUS_FORBIDDEN;
  if (g_error_matches (error, FB_ERROR, FB_ERROR_OVERTAKEN) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return SOUP_STATUS_CONFLICT;
  if (g_error_matches (error, FB_ERROR, FB_ERROR_STORAGE) ||
      g_error_matches (error, FB_ERROR, FB_ERROR_DAMAGED))
    return SOUP_STATUS_INTERNAL_SERVER_ERROR;
  return SOUP_STATUS_UNPROCESSABLE_ENTITY;
}

static void
on_message (FbMessage *taken, gpointer data)
{
  g_autoptr (FbMessage) message = taken;
  FbApiCall *self = data;

  if (message->kind != FB_MESSAGE_ANSWER)
    return;
  if (message->error != NULL)
    refuse_call (self, choose_status (message->error), message->line, message->error->message);
  else
    self->answered (self, message);
}

void
fb_api_call_ask (FbApiCall *self, FbRequest fields, FbApiAnswerFunc answered)
{
  if (self->visit == NULL)
    {
      soup_server_message_pause (self->message);
      self->visit = fb_visit_new (self->api->site, self->user, FB_VISIT_BRIEF, on_message, self);
    }
  self->answered = answered;
  fields.serial = 1;
  fields.seen = (FbSeen){ 0, FB_SEEN_ALL };
  fb_visit_ask (self->visit, fb_request_new (fields));
}

void
fb_api_call_ask_question (FbApiCall *self, const char *kind, GVariant *request, FbApiAnswerFunc answered)
{
  fb_api_call_ask (
      self,
      (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (kind), .variant = g_variant_ref_sink (request) },
      answered);
}

/* ---- Command text ---- */

static void
on_model (FbApiCall *self, const FbMessage *answer)
{
  respond (self->message, SOUP_STATUS_OK, "text/plain; charset=utf-8",
           g_variant_dup_string (answer->variant, NULL));
  end_call (self);
}

static void
get_model (FbApiCall *self)
{
  fb_api_call_ask_question (self, FB_ASK_MODEL, g_variant_new ("()"), on_model);
}

static void
on_applied (FbApiCall *self, const FbMessage *answer)
{
  g_autofree char *output = g_utf8_make_valid (answer->text != NULL ? answer->text : "", -1);

  fb_api_call_reply (self, json_pack ("{s:s}", "output", output));
}

static void
post_commands (FbApiCall *self)
{
  g_autoptr (GBytes) body = soup_message_body_flatten (soup_server_message_get_request_body (self->message));
  gsize size = g_bytes_get_size (body);
  const char *text = size > 0 ? g_bytes_get_data (body, NULL) : "", *end;
  int line = 1;

  /* A zero byte is invalid too, and would otherwise end the text early. */
  if (g_utf8_validate_len (text, size, &end))
    {
      fb_api_call_ask (
          self, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strndup (text, size), .flags = FB_SUBMIT_WHOLE },
          on_applied);
      return;
    }
  for (const char *at = text; at < end; at++)
    line += *at == '\n';
  refuse_call (self, SOUP_STATUS_BAD_REQUEST, line, _ ("This is not text in UTF-8."));
}

/* ---- Routes ---- */

typedef struct
{
  const char *path, *method;
  void (*begin) (FbApiCall *call);
  const char *parameters[5];
} Route;

static const Route routes[] = {
  { FB_API_PATH "model", "GET", get_model },
  { FB_API_PATH "values", "GET", fb_api_call_get_values, { "tags" } },
  { FB_API_PATH "history", "GET", fb_api_call_get_history, { "tags", "from", "to", "limit" } },
  { FB_API_PATH "events", "GET", fb_api_call_get_events, { "after", "limit" } },
  { FB_API_PATH "commands", "POST", post_commands },
};

static const Route *
find_route (SoupServerMessage *message)
{
  const char *path = g_uri_get_path (soup_server_message_get_uri (message));

  for (guint i = 0; i < G_N_ELEMENTS (routes); i++)
    if (g_str_equal (routes[i].path, path))
      return &routes[i];
  return NULL;
}

/* One that is repeated is a list, as if its values had commas between them. */
static gboolean
read_parameters (FbApiCall *self, const Route *route, GError **error)
{
  const char *query = g_uri_get_query (soup_server_message_get_uri (self->message));
  g_autoptr (GError) flaw = NULL;
  GUriParamsIter iter;

  g_uri_params_iter_init (&iter, query != NULL ? query : "", -1, "&", G_URI_PARAMS_WWW_FORM);
  for (;;)
    {
      g_autofree char *name = NULL;
      g_autofree char *value = NULL;
      const char *earlier;

      if (!g_uri_params_iter_next (&iter, &name, &value, &flaw))
        return flaw == NULL || fb_refuse (error, _ ("The query must be NAME=VALUE&…, in UTF-8."));
      if (!g_strv_contains (route->parameters, name))
        return fb_refuse (error, _ ("%s has no parameter “%s”."), route->path, name);
      earlier = g_hash_table_lookup (self->parameters, name);
      g_hash_table_insert (self->parameters, g_strdup (name),
                           earlier != NULL ? g_strconcat (earlier, ",", value, NULL) : g_strdup (value));
    }
}

void
fb_api_handle (FbApi *self, SoupServerMessage *message, const FbUser *user)
{
  const Route *route = find_route (message);
  g_autoptr (GError) error = NULL;
  FbApiCall *call;

  if (route == NULL)
    {
      fb_api_refuse (
          message, SOUP_STATUS_NOT_FOUND,
          _ ("There is no such path. Under /api/v1/ are model, values, history, events and commands."));
      return;
    }
  if (!g_str_equal (soup_server_message_get_method (message), route->method))
    {
      g_autofree char *reason = g_strdup_printf (_ ("%s takes only %s."), route->path, route->method);

      soup_message_headers_replace (soup_server_message_get_response_headers (message), "Allow",
                                    route->method);
      fb_api_refuse (message, SOUP_STATUS_METHOD_NOT_ALLOWED, reason);
      return;
    }

  call = g_new (FbApiCall, 1);
  *call = (FbApiCall){ self, g_object_ref (message), fb_user_ref (user),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
  self->calls = g_list_prepend (self->calls, call);

  /* It finishes early only if its client has gone. */
  g_signal_connect_swapped (message, "finished", G_CALLBACK (free_call), call);
  if (read_parameters (call, route, &error))
    route->begin (call);
  else
    fb_api_call_refuse (call, error);
}

FbApi *
fb_api_new (FbSite *site)
{
  FbApi *self = g_new0 (FbApi, 1);

  self->site = fb_site_ref (site);
  return self;
}

void
fb_api_free (FbApi *self)
{
  while (self->calls != NULL)
    free_call (self->calls->data);
  fb_site_unref (self->site);
  g_free (self);
}
