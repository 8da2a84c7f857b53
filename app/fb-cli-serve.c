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
on_signal (gpointer is_stopping)
{
  *(gboolean *) is_stopping = TRUE;
  return G_SOURCE_CONTINUE;
}

static gboolean
serve (const Options *options, const gboolean *is_stopping, GError **error)
{
  const FbServerOptions setup = { options->listen, options->wants_tls, options->certificate, options->key };
  g_autoptr (FbSite) site = fb_site_open (options->paths[0], error);
  g_autoptr (FbServer) server = site != NULL ? fb_server_start (site, &setup, error) : NULL;

  if (server == NULL ||
      (options->starts_links && !ask (site,
                                      (FbRequest){ FB_REQUEST_QUESTION, .text = g_strdup (FB_ASK_START_LINKS),
                                                   .variant = g_variant_ref_sink (g_variant_new ("(u)", 0)) },
                                      NULL, error)) ||
      (options->runs && !ask (site, (FbRequest){ FB_REQUEST_SUBMIT, .text = g_strdup ("run") }, NULL, error)))
    return FALSE;
  announce (server, options->paths[0]);
  while (!*is_stopping)
    g_main_context_iteration (NULL, TRUE);
  g_clear_pointer (&server, fb_server_free);
  return ask (site, (FbRequest){ FB_REQUEST_CLOSE }, NULL, error);
}

static int
serve_until_signal (const Options *options)
{
  g_autoptr (GError) error = NULL;
  gboolean is_stopping = FALSE;
  guint terminate = g_unix_signal_add (SIGTERM, on_signal, &is_stopping);
  guint interrupt = g_unix_signal_add (SIGINT, on_signal, &is_stopping);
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
    { "links", 0, 0, G_OPTION_ARG_NONE, &options.starts_links, N_ ("Start the project’s links") },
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
