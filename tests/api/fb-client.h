/* flyball-cli and its server, as a script uses them. All that these return is good until the test ends. */
#pragma once

#include <gio/gio.h>
#include <jansson.h>

typedef struct
{
  int status;
  char *out, *err;
} FbRun;

FbRun fb_run_with (const char *const *arguments);
#define fb_run(...) fb_run_with ((const char *[]){ __VA_ARGS__, NULL })

/* Returns the path of a new project. */
const char *fb_make_project (const char *name, const char *script);

/* Returns the token. */
const char *fb_add_user (const char *project, const char *name, const char *role);

typedef struct
{
  const char *project;
  GSubprocess *process; /* NULL once it is killed */
  guint16 port;
} FbServed;

/* On loopback. Unless it is killed, it must stop cleanly when the test ends. */
FbServed *fb_serve (const char *project);
void fb_served_kill (FbServed *self);

typedef struct
{
  int status; /* 0 if the connection ended with no whole answer */
  const char *head, *body;
  json_t *json; /* NULL unless the body is said to be that */
} FbReply;

/* @line is such as "GET /api/v1/model". @token and @body may be NULL, and @size is -1 for all of that.
 * Returns: (transfer full) (nullable): NULL if the server is not there. */
GSocketConnection *fb_served_send (FbServed *self, const char *token, const char *line, const char *body,
                                   gssize size);

/* Takes @connection, which may be NULL. */
FbReply fb_receive (GSocketConnection *connection);

/* @path is from the root, or else under /api/v1/. */
FbReply fb_fetch (FbServed *served, const char *token, const char *path);
FbReply fb_post (FbServed *served, const char *token, const char *commands);

#define fb_assert_has(text, part)                                                                            \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    const char *whole_text = (text);                                                                         \
                                                                                                             \
    if (strstr (whole_text, part) == NULL)                                                                   \
      g_assert_cmpstr (whole_text, ==, part);                                                                \
  }                                                                                                          \
  G_STMT_END
