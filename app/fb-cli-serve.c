#include "app/fb-cli.h"
#include "engine/session/fb-ask-links.h"
#include "engine/session/server/fb-server.h"
#include "engine/store/fb-store.h"
#include "engine/store/fb-users.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

typedef struct
{
  GStrv paths;
  char *listen, *certificate, *key;
  gboolean runs, wants_tls, starts_links;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->paths);
  g_free (options->listen);
  g_free (options->certificate);
  g_free (options->key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
keep_answer (FbMessage *message, gpointer data)
{
  FbMessage **answer = data;

  if (message->kind == FB_MESSAGE_ANSWER && *answer == NULL)
    *answer = message;
  else
    fb_message_free (message);
}

/* Asks as the person at this computer, and waits for the answer. */
static gboolean
ask (FbSite *site, FbRequest fields, GVariant **variant, GError **error)
{
  g_autoptr (FbUser) owner = fb_user_new_owner ();
  g_autoptr (FbMessage) answer = NULL;
  g_autoptr (FbVisit) visit = fb_visit_new (site, owner, FB_VISIT_BRIEF, keep_answer, &answer);

  fb_visit_ask (visit, fb_request_new (fields));
  while (answer == NULL)
    g_main_context_iteration (NULL, TRUE);
  if (variant != NULL)
    *variant = g_steal_pointer (&answer->variant);
  if (answer->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&answer->error));
  return FALSE;
}

static gboolean
ask_question (FbSite *site, const char *kind, GVariant *request, GVariant **answer, GError **error)
{
  return ask (
      site,
      (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (kind), .variant = g_variant_ref_sink (request) },
      answer, error);
}

static void
announce (const FbServer *server, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *quoted = g_shell_quote (shown);
  g_autofree char *words = g_strdup_printf (_ ("Serving %s at"), g_strdelimit (name, "\r\n", ' '));
  g_autoptr (FbUsers) users = fb_users_open (path, NULL);
  g_autoptr (GPtrArray) all = users != NULL ? fb_users_list (users, NULL) : NULL;

  /* In any language, the first line ends with the URL. */
  g_print ("%s %s\n", words, fb_server_get_url (server));
  if (fb_server_get_fingerprint (server) != NULL)
    g_print (_ ("The certificate’s fingerprint is %s\n"), fb_server_get_fingerprint (server));
  (void) fflush (stdout);
  if (all != NULL && all->len == 0)
    g_printerr (_ ("This project has no users, so nobody can connect. Add one while the server runs:\n"
                   "  flyball-cli user add %s NAME --role engineer\n"),
                quoted);
}

static gboolean
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_CONTINUE;
}

/* ---- Links ---- */

#define LOOK_EVERY_MS 500
#define OPENING_US (2 * (gint64) G_USEC_PER_SEC)

/* Prints the links whose line differs from that in @said, which is by ID. Returns whether any is opening. */
static gboolean
report_links (FbSite *site, GHashTable *said)
{
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (GPtrArray) statuses = NULL;
  gboolean is_opening = FALSE;

  if (!ask_question (site, FB_ASK_LINKS, g_variant_new ("()"), &answer, NULL))
    return FALSE;
  statuses = fb_link_statuses_unpack (answer);
  for (guint i = 0; i < statuses->len; i++)
    {
      const FbLinkStatus *link = g_ptr_array_index (statuses, i);
      const char *detail = link->phase == FB_LINK_FAILED ? link->error : link->place;
      g_autofree char *line =
          g_strdup_printf ("%s: %s%s%s", link->name, fb_link_phase_get_label (link->phase),
                           *detail != '\0' ? ": " : "", detail);

      is_opening |= link->phase == FB_LINK_OPENING;
      if (link->phase == FB_LINK_OPENING ||
          g_strcmp0 (line, g_hash_table_lookup (said, GUINT_TO_POINTER (link->id))) == 0)
        continue;
      g_printerr ("%s\n", line);
      g_hash_table_insert (said, GUINT_TO_POINTER (link->id), g_steal_pointer (&line));
    }
  return is_opening;
}

/* It waits for them, so that a script may connect as soon as it has read the server's first line. */
static gboolean
start_links (FbSite *site, GHashTable *said, GError **error)
{
  gint64 end_us = g_get_monotonic_time () + OPENING_US;

  if (!ask_question (site, FB_ASK_START_LINKS, g_variant_new ("(u)", 0), NULL, error))
    return FALSE;
  while (report_links (site, said) && g_get_monotonic_time () < end_us)
    g_usleep (5000);
  return TRUE;
}

/* ---- Serving ---- */

static gboolean
serve (const Options *options, const gboolean *is_stopping, GError **error)
{
  const FbServerOptions setup = { options->listen, options->wants_tls, options->certificate, options->key };
  g_autoptr (FbSite) site = fb_site_open (options->paths[0], error);
  g_autoptr (FbServer) server = site != NULL ? fb_server_start (site, &setup, error) : NULL;
  g_autoptr (GHashTable) said = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gboolean is_time_to_look = FALSE;
  guint timer;

  if (server == NULL || (options->starts_links && !start_links (site, said, error)) ||
      (options->runs && !ask (site, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("run") }, NULL, error)))
    return FALSE;
  announce (server, options->paths[0]);
  timer = options->starts_links ? g_timeout_add (LOOK_EVERY_MS, raise_flag, &is_time_to_look) : 0;
  while (!*is_stopping)
    {
      g_main_context_iteration (NULL, TRUE);
      if (is_time_to_look)
        report_links (site, said);
      is_time_to_look = FALSE;
    }
  g_clear_handle_id (&timer, g_source_remove);
  g_clear_pointer (&server, fb_server_free);
  return ask (site, (FbRequest){ FB_REQUEST_CLOSE }, NULL, error);
}

static int
serve_until_signal (const Options *options)
{
  g_autoptr (GError) error = NULL;
  gboolean is_stopping = FALSE;
  guint terminate = g_unix_signal_add (SIGTERM, raise_flag, &is_stopping);
  guint interrupt = g_unix_signal_add (SIGINT, raise_flag, &is_stopping);
  gboolean is_done = serve (options, &is_stopping, &error);

  g_source_remove (terminate);
  g_source_remove (interrupt);
  return is_done ? 0 : fb_cli_refused (error);
}

int
fb_cli_serve (GStrv *arguments)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "listen", 0, 0, G_OPTION_ARG_STRING, &options.listen,
      N_ ("Listen there, and not on 127.0.0.1:7437. Port 0 picks a free one"), N_ ("HOST:PORT") },
    { "run", 0, 0, G_OPTION_ARG_NONE, &options.runs, N_ ("Start with the plant running, and not frozen") },
    { "links", 0, 0, G_OPTION_ARG_NONE, &options.starts_links,
      N_ ("Start the project’s links, and print their states on standard error") },
    { "tls", 0, 0, G_OPTION_ARG_NONE, &options.wants_tls, N_ ("Use TLS on loopback too") },
    { "certificate", 0, 0, G_OPTION_ARG_FILENAME, &options.certificate,
      N_ ("Use TLS with this PEM certificate, and not with one made on first use"), N_ ("FILE") },
    { "key", 0, 0, G_OPTION_ARG_FILENAME, &options.key, N_ ("The certificate’s key, if it has its own file"),
      N_ ("FILE") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.paths, NULL, N_ ("PROJECT") },
    { NULL },
  };
  const char *summary =
      _ ("Serves a project to stations and scripts, until SIGTERM or Ctrl+C. The first line that it\n"
         "prints ends with its URL. Any address but loopback uses TLS.");
  g_autoptr (GError) error = NULL;

  if (!fb_cli_parse (arguments, summary, entries, &error))
    return fb_cli_wrong_call (error->message);
  if (options.paths == NULL || options.paths[1] != NULL)
    return fb_cli_wrong_call (_ ("Name one project."));
  if (options.key != NULL && options.certificate == NULL)
    return fb_cli_wrong_call (_ ("--key needs --certificate."));
  if (!fb_store_is_project (options.paths[0]))
    return fb_cli_wrong_call (_ ("Only a .flyball project can be served. To make one from a script: "
                                 "flyball-cli convert NAME.fbs NAME.flyball"));
  return serve_until_signal (&options);
}
