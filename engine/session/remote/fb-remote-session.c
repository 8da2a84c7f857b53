#include "engine/session/remote/fb-remote-session.h"

#include "engine/history/fb-history.h"
#include "engine/model/fb-file.h"
#include "engine/session/fb-ask-copy.h"
#include "engine/session/fb-session-private.h"
#include "engine/session/remote/fb-uplink.h"
#include "engine/session/remote/fb-wire.h"
#include "engine/store/fb-store.h"

#include <glib/gi18n-lib.h>

struct _FbRemoteSession
{
  FbSession parent_instance;
  FbOutbox *outbox;
  FbUplink *uplink; /* NULL once it is closed */
  guint n_losses;
  GHashTable *copies; /* the paths to save to, by serial */

  GTask *opening; /* until the first message */
  gulong cancelling;
};

G_DEFINE_FINAL_TYPE (FbRemoteSession, fb_remote_session, FB_TYPE_SESSION)

/* ---- Save a Copy ---- */

typedef struct
{
  char *path;
  FbMessage *answer;
} Copy;

/* Through the store, which will not write over a project that is open. */
static void
write_project (const char *path, GVariant *bytes, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("flyball-XXXXXX" FB_PROJECT_SUFFIX, &stream, error);
  g_autoptr (FbStore) store = NULL;

  if (file == NULL)
    return;
  if (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                 g_variant_get_data (bytes), g_variant_get_size (bytes), NULL, NULL, error))
    store = fb_store_open (g_file_peek_path (file), FALSE, error);
  if (store != NULL && fb_store_copy (store, path, error))
    fb_history_remove (path);
  g_file_delete (file, NULL, NULL);
}

static void
write_copy (GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
  g_autofree Copy *copy = data;
  g_autofree char *path = copy->path;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GVariant *bytes = copy->answer->variant;

  if (fb_store_is_project (path))
    write_project (path, bytes, &copy->answer->error);
  else
    fb_file_write (file, g_variant_get_data (bytes), g_variant_get_size (bytes), &copy->answer->error);
  fb_outbox_send (FB_REMOTE_SESSION (session)->outbox, copy->answer);
  g_task_return_boolean (task, TRUE);
}

static FbRequest *
ask_for_copy (FbRemoteSession *self, FbRequest *request)
{
  request->kind = FB_REQUEST_QUESTION;
  request->variant = g_variant_ref_sink (g_variant_new ("(b)", !fb_store_is_project (request->text)));
  g_hash_table_insert (self->copies, GUINT_TO_POINTER (request->serial), request->text);
  request->text = g_strdup (FB_ASK_COPY);
  return request;
}

/* Takes @answer if it is a copy, and sends it round again once that is written. */
static gboolean
take_copy (FbRemoteSession *self, FbMessage *answer)
{
  g_autofree char *path = NULL;
  g_autoptr (GTask) task = NULL;

  g_hash_table_steal_extended (self->copies, GUINT_TO_POINTER (answer->serial), NULL, (gpointer *) &path);
  if (path == NULL || answer->variant == NULL)
    return FALSE;
  task = g_task_new (self, NULL, NULL, NULL);
  g_task_set_task_data (task, g_memdup2 (&(Copy){ g_steal_pointer (&path), answer }, sizeof (Copy)), NULL);
  g_task_run_in_thread (task, write_copy);
  return TRUE;
}

/* ---- The session ---- */

static void
on_message (FbMessage *message, gpointer data)
{
  FbRemoteSession *self = data;
  GTask *opening = g_steal_pointer (&self->opening);

  if (opening != NULL)
    g_cancellable_disconnect (g_task_get_cancellable (opening), self->cancelling);
  if (opening != NULL && message->kind == FB_MESSAGE_LOST)
    g_task_set_task_data (opening, g_strdup (message->text), g_free);
  if (message->kind == FB_MESSAGE_LOST)
    {
      self->n_losses++;
      g_hash_table_remove_all (self->copies);
    }
  if (message->kind != FB_MESSAGE_ANSWER || !take_copy (self, message))
    fb_session_take_message (message, self);
}

static void
fb_remote_session_send (FbSession *session, FbRequest *request)
{
  FbRemoteSession *self = FB_REMOTE_SESSION (session);
  FbMessage answer = { 0 };

  if (self->uplink != NULL && request->kind != FB_REQUEST_CLOSE)
    {
      fb_uplink_send (self->uplink,
                      request->kind == FB_REQUEST_SAVE_COPY ? ask_for_copy (self, request) : request,
                      self->n_losses);
      return;
    }
  g_clear_pointer (&self->uplink, fb_uplink_free);
  if (request->kind != FB_REQUEST_CLOSE)
    fb_refuse (&answer.error, _ ("The project is closed."));
  if (fb_request_is_answered (request))
    fb_outbox_answer (self->outbox, request->serial, answer);
  else
    g_clear_error (&answer.error);
  fb_request_free (request);
}

static void
fb_remote_session_finalize (GObject *object)
{
  FbRemoteSession *self = FB_REMOTE_SESSION (object);

  g_clear_pointer (&self->uplink, fb_uplink_free);
  fb_outbox_close (self->outbox);
  g_hash_table_unref (self->copies);
  G_OBJECT_CLASS (fb_remote_session_parent_class)->finalize (object);
}

static void
fb_remote_session_class_init (FbRemoteSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_remote_session_finalize;
  FB_SESSION_CLASS (klass)->send = fb_remote_session_send;
}

static void
fb_remote_session_init (FbRemoteSession *self)
{
  self->outbox = fb_outbox_new (on_message, self);
  self->copies = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

/* ---- Connecting ---- */

static gboolean
is_loopback (const char *host)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (host);

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : g_ascii_strcasecmp (host, "localhost") == 0;
}

char *
fb_remote_complete_url (const char *address, GError **error)
{
  g_autofree char *given = g_strstrip (g_strdup (address));
  gboolean has_scheme = strstr (given, "://") != NULL;
  g_autofree char *text = g_strconcat (has_scheme ? "" : "https://", given, NULL);
  g_autoptr (GUri) uri = g_uri_parse (text, G_URI_FLAGS_NONE, NULL);
  g_autofree char *host =
      uri != NULL && g_uri_get_host (uri) != NULL ? g_ascii_strdown (g_uri_get_host (uri), -1) : NULL;
  const char *scheme = uri != NULL ? g_uri_get_scheme (uri) : "";

  if (fb_refuse_lookalike (given, error))
    return NULL;
  if (host == NULL || *host == '\0' || strpbrk (host, " \t\r\n") != NULL || g_uri_get_port (uri) == 0 ||
      !(g_str_equal (scheme, "http") || g_str_equal (scheme, "https")))
    {
      fb_refuse (error,
                 _ ("“%s” is not a server’s address. Write it as sim.example.org or https://10.0.0.5:%d."),
                 given, FB_DEFAULT_PORT);
      return NULL;
    }
  if (g_str_equal (scheme, "http") && !is_loopback (host))
    {
      fb_refuse (error, _ ("A server on another computer uses TLS. Write https:// in place of http://."));
      return NULL;
    }
  return g_uri_join (G_URI_FLAGS_NONE, !has_scheme && is_loopback (host) ? "http" : scheme, NULL, host,
                     g_uri_get_port (uri) > 0 ? g_uri_get_port (uri) : FB_DEFAULT_PORT, "", NULL, NULL);
}

static gboolean
check_token (const char *token, GError **error)
{
  for (const char *c = token; *c != '\0'; c++)
    if (!g_ascii_isgraph (*c))
      {
        g_set_error (error, FB_ERROR, FB_ERROR_UNKNOWN_USER,
                     _ ("This is not a token, which is one word of Latin letters and digits."));
        return FALSE;
      }
  return TRUE;
}

static void
stop_opening (GCancellable *cancellable, gpointer outbox)
{
  FbMessage *message = fb_message_new ((FbMessage){ FB_MESSAGE_LOST });

  g_cancellable_set_error_if_cancelled (cancellable, &message->error);
  fb_outbox_send (outbox, message);
}

void
fb_remote_session_connect (const char *address, const char *token, const char *fingerprint,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_autofree char *word = g_strstrip (g_strdup (token));
  GError *error = NULL;
  g_autofree char *url = fb_remote_complete_url (address, &error);
  FbRemoteSession *self;

  if (url == NULL || !check_token (word, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  self = g_object_new (FB_TYPE_REMOTE_SESSION, NULL);
  self->opening = task;
  fb_session_begin (FB_SESSION (self), strstr (url, "://") + strlen ("://"), FB_USUAL_PERIOD_MS,
                    g_steal_pointer (&task));
  self->uplink = fb_uplink_new (url, word, fingerprint, self->outbox);
  if (cancellable != NULL)
    self->cancelling = g_cancellable_connect (cancellable, G_CALLBACK (stop_opening), self->outbox, NULL);
}

FbSession *
fb_remote_session_connect_finish (GAsyncResult *result, char **fingerprint, GError **error)
{
  if (fingerprint != NULL)
    *fingerprint = g_strdup (g_task_get_task_data (G_TASK (result)));
  return g_task_propagate_pointer (G_TASK (result), error);
}

char *
fb_certificate_dup_fingerprint (GTlsCertificate *certificate)
{
  g_autoptr (GByteArray) der = NULL;
  g_autofree char *digits = NULL;
  GString *text = g_string_new (NULL);

  g_object_get (certificate, "certificate", &der, NULL);
  digits = g_compute_checksum_for_data (G_CHECKSUM_SHA256, der->data, der->len);
  for (const char *pair = digits; *pair != '\0'; pair += 2)
    g_string_append_len (g_string_append (text, pair > digits ? ":" : ""), pair, 2);
  return g_string_free (g_string_ascii_up (text), FALSE);
}
