/* All that a view knows of the engine. Every function is for the thread that opened the session,
 * and none waits.
 *
 * Signals:
 *   model-changed (const FbChanges *)  the replica has taken an edit
 *   status-changed ()
 *   problems-changed ()
 *   alarms-changed ()
 *   snapshots-changed ()
 *   event-logged (const FbEvent *)
 *   peers-changed ()
 *   rejoined ()   it is back after a lost connection, or has come to another plant. The replica has caught
 *                 up, and so have the user, the title and the events, with no `event-logged`. Whatever a view
 *                 holds of the run's past must be read again
 */
#pragma once

#include "engine/history/fb-past.h"
#include "engine/model/fb-alarm.h"
#include "engine/runtime/fb-reading.h"
#include "engine/store/fb-event-filter.h"
#include "engine/store/fb-snapshot.h"
#include "engine/store/fb-user.h"

#include <gio/gio.h>

#define FB_TYPE_SESSION (fb_session_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbSession, fb_session, FB, SESSION, GObject)

typedef struct
{
  gboolean running;
  double speed; /* times real time; INFINITY is as fast as possible */
  gint64 time_us;
  gint64 target_us;      /* where an `advance` under way will end, or -1; `freeze` cancels it */
  guint64 overruns;      /* frames that ended after the next was due */
  gboolean is_replaying; /* the plant shows the past of `branch`; see `seek` */
  guint branch;
  gboolean can_undo, can_redo; /* this user's own edits */
  guint n_endings;             /* of lessons; on a frozen plant, a trainee has no other sign of one */
} FbStatus;

/* Something that is wrong now. It leaves the list when it is mended. */
typedef struct
{
  FbId item;
  char *text;
} FbProblem;

typedef enum
{
  FB_SUBMIT_NONE = 0,
  FB_SUBMIT_AMEND = 1 << 0, /* is not logged, and joins the last undo step unless it only places new blocks */
  FB_SUBMIT_WHOLE = 1 << 1, /* if any command would be refused, none is carried out */
} FbSubmitFlags;

/* Another station at the same plant. */
typedef struct
{
  FbUser *user;
  GArray *selection; /* of FbId */
} FbPeer;

/* The project's name, and where its engine is, such as "local". */
const char *fb_session_get_title (FbSession *self);
const char *fb_session_get_place (FbSession *self);

const FbUser *fb_session_get_user (FbSession *self);

/* NULL while the engine can be reached. Else it says why not; then values are FB_QUALITY_STALE, and every
 * call is refused with FB_ERROR_OFFLINE. `status-changed` tells of a change. */
const GError *fb_session_get_outage (FbSession *self);

/* Of FbPeer, in order of arrival. */
const GPtrArray *fb_session_get_peers (FbSession *self);

/* Shows the peers which items are selected here: the first FB_MAX_SHARED_SELECTION. */
void fb_session_share_selection (FbSession *self, const FbId *ids, guint n_ids);
#define FB_MAX_SHARED_SELECTION 1000

/* The replica. The pointer stays the same for the life of the session. */
const FbModel *fb_session_get_model (FbSession *self);
const FbStatus *fb_session_get_status (FbSession *self);

/* Of FbProblem. */
const GArray *fb_session_get_problems (FbSession *self);

/* Of FbAlarmStatus, in order of ID: the alarms that are not in their normal state. */
const GArray *fb_session_get_alarms (FbSession *self);

/* Of FbSnapshot, in order of name, with no states. */
const GPtrArray *fb_session_get_snapshots (FbSession *self);

/* Of FbEvent, oldest first: the last FB_SESSION_EVENTS of the log. */
const GPtrArray *fb_session_get_events (FbSession *self);
#define FB_SESSION_EVENTS 5000

/* Sends command text. Texts are carried out in the order sent. @callback may be NULL; when it runs,
 * the edits are stored, live and in the replica.
 *
 * A refusal's message starts with "Line N: " only if the text had several commands. */
void fb_session_submit (FbSession *self, const char *text, FbSubmitFlags flags, GAsyncReadyCallback callback,
                        gpointer user_data);

/* Returns: (transfer full) (nullable): command text. NULL with no @error means that there is nothing to do.
 */
typedef char *(*FbBuildFunc) (const FbModel *model, gpointer user_data, GError **error);

/* The same for text that depends on the model, such as on a name or on which names are free. The replica
 * lacks the edits that are under way, so @build is called only once all earlier texts are answered: at once,
 * if there are none. It is always called, before @callback, and with the same @user_data. */
void fb_session_submit_built (FbSession *self, FbBuildFunc build, FbSubmitFlags flags,
                              GAsyncReadyCallback callback, gpointer user_data);

/* @output: (out) (optional) (nullable) (transfer full): the rows that a `record` in the text gave. */
gboolean fb_session_submit_finish (FbSession *self, GAsyncResult *result, char **output, GError **error);

/* Whether a text is under way. If none is, an edit that comes is another station's or a trigger's. */
gboolean fb_session_is_submitting (FbSession *self);

/* Writes the project, with its present state, to @file: as a script if the name ends in .fbs. */
void fb_session_save_copy (FbSession *self, GFile *file, GAsyncReadyCallback callback, gpointer user_data);
gboolean fb_session_save_copy_finish (FbSession *self, GAsyncResult *result, GError **error);

/* Lets go of the engine, and later commands are refused. A project of this process is frozen and stored where
 * it is; a server's plant runs on. */
void fb_session_close (FbSession *self, GAsyncReadyCallback callback, gpointer user_data);
gboolean fb_session_close_finish (FbSession *self, GAsyncResult *result, GError **error);

/* ---- Live values ---- */

typedef struct FbWatch FbWatch;

#define FB_LEAST_PERIOD_MS 20
#define FB_USUAL_PERIOD_MS 200 /* across the network */
#define FB_MOST_PERIOD_MS 2000

/* How often values come, besides the answers to this session's own commands. */
guint fb_session_get_period_ms (FbSession *self);
void fb_session_set_period_ms (FbSession *self, guint period_ms);

/* Some watched value has changed. It is never called while all is still. */
typedef void (*FbWatchFunc) (gpointer user_data);

/* One sample of one watched variable. Times rise, except after a restore or a reset. */
typedef void (*FbSampleFunc) (FbRef variable, gint64 time_us, FbReading reading, gpointer user_data);

/* Subscribes to nothing yet. With a @sample function the watch also gets every frame's values, as a
 * trend needs, before each call of @changed. The watch keeps the session alive. */
FbWatch *fb_session_watch (FbSession *self, FbWatchFunc changed, FbSampleFunc sample, gpointer user_data);

/* Replaces what is watched. Variables that the model lacks are allowed, and read as unknown. */
void fb_watch_set_variables (FbWatch *self, const FbRef *variables, guint n_variables);
void fb_watch_free (FbWatch *self);

/* The last value that came for a variable that some watch has. */
FbReading fb_session_read (FbSession *self, FbRef variable);

/* ---- For implementations; see also fb-session-private.h ---- */

typedef struct FbRequest FbRequest;

struct _FbSessionClass
{
  GObjectClass parent_class;

  /* Takes @request. What comes of it goes to fb_session_take_message(), never from within this call. */
  void (*send) (FbSession *self, FbRequest *request);
};
