/* A server in the test's own process, and clients that speak to it byte by byte, over loopback. */
#pragma once

#include "engine/session/server/fb-server.h"

/* CLOCK.out counts the seconds that the plant has run. */
#define FB_STAGE_PLANT "var SP value=1 flags=operator\nvar K value=2\nmodule CLOCK Integrator in=1\n"

#define FB_WAIT_UNTIL(condition)                                                                             \
  for (gint64 end_us = g_get_monotonic_time () + 2 * G_TIME_SPAN_MINUTE; !(condition); g_usleep (2000))      \
  g_assert_cmpint (g_get_monotonic_time (), <, end_us)

typedef struct
{
  const char *path;
  FbSite *site;
  FbServer *server;
  guint port;
  const char *token;   /* of the engineer "eve" */
  guint n_descriptors; /* with no client */
} FbStage;

/* g_test_init(), with an empty data folder that fb_stage_run_tests() removes. */
void fb_stage_init_tests (int *argc, char ***argv);
int fb_stage_run_tests (void);

/* A project with no users. Like tokens, its path is good until the test ends. */
const char *fb_stage_make_project (const char *script);
const char *fb_stage_add_user (const char *path, const char *name, FbUserRole role);
void fb_stage_remove_user (const char *path, const char *name);

/* The usual limits, but with patience that no load on the computer uses up. */
FbServerLimits fb_stage_get_limits (void);

/* Serves FB_STAGE_PLANT, on a free port of loopback unless @options says where. */
FbStage *fb_stage_new (FbServerOptions options);
void fb_stage_free (FbStage *self);

/* These two go through the API, as the engineer. */
void fb_stage_command (FbStage *self, const char *text);
double fb_stage_read (FbStage *self, const char *tag);

/* Waits until the running plant has gone on, and checks that it has left out no frame. */
void fb_stage_assert_running (FbStage *self);

/* Waits until the process has no more descriptors than it had with no client, and @n_more. */
void fb_stage_wait_descriptors (FbStage *self, guint n_more);

/* The bytes that the whole process has allocated and not freed. */
gssize fb_count_allocated (void);

/* ---- Clients ---- */

typedef struct
{
  GSocket *socket;
  GIOStream *stream;
  char *head, *body; /* of the last answer */
} FbClient;

FbClient *fb_client_new (guint port);
void fb_client_free (FbClient *self);

/* Takes any certificate. Returns: (transfer none): that. */
GTlsCertificate *fb_client_start_tls (FbClient *self);

/* These return FALSE if the connection is broken. */
gboolean fb_client_send (FbClient *self, const void *bytes, gsize size);
gboolean fb_client_print (FbClient *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean fb_client_receive (FbClient *self, void *bytes, gsize size);

/* Sends the head of a request. @line is such as "GET /", and each of @headers ends in CR LF. */
void fb_client_begin (FbClient *self, const char *line, const char *token, const char *headers);
void fb_client_post (FbClient *self, const char *token, const char *text);

/* Returns the status, or 0 if the connection ends first. */
guint fb_client_read_answer (FbClient *self);

/* A request with no body, on a new connection. Returns the status. */
guint fb_client_ask_once (guint port, const char *token, const char *headers);

/* Whether the server has ended the connection. It neither waits nor reads. */
gboolean fb_client_is_cut (FbClient *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbStage, fb_stage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbClient, fb_client_free)
