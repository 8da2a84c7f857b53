/* All that passes between a session and a plant: requests one way, and messages the other. Both are plain
 * data. Within a process they are handed over, and remote/fb-wire.h carries them across the network. */
#pragma once

#include "engine/session/fb-session.h"

/* What a station had seen of the model when it made a command. */
typedef struct
{
  guint64 plant; /* a random number, which a plant gets each time that it is opened; 0 is whichever */
  guint64 revision;
} FbSeen;

typedef enum
{
  FB_REQUEST_SUBMIT,
  FB_REQUEST_SUBSCRIBE,
  FB_REQUEST_SELECT,
  FB_REQUEST_READ_PAST,
  FB_REQUEST_FIND_EVENTS,
  FB_REQUEST_QUESTION,
  FB_REQUEST_STUDY,
  FB_REQUEST_CANCEL,

  /* These never cross the network. */
  FB_REQUEST_SAVE_COPY,
  FB_REQUEST_CLOSE,
} FbRequestKind;

/* It owns what is put in its fields. Each but SUBSCRIBE, SELECT and CANCEL gets one FB_MESSAGE_ANSWER. */
struct FbRequest
{
  FbRequestKind kind;
  guint serial; /* for CANCEL, that of the request to cancel */

  char *text; /* commands, the kind of a question or a study, or a path */
  FbSubmitFlags flags;
  FbSeen seen;

  GArray *variables; /* of FbRef: those to watch, or whose past is wanted */
  GArray *sampled;   /* of FbRef */
  guint period_ms;

  GArray *selection; /* of FbId */
  FbPastQuery query;
  FbEventFilter *filter;
  guint limit;
  GVariant *variant;

  GCancellable *cancellable; /* set by the visit */
};

/* Returns: (transfer full): a request that takes what is in @fields. */
FbRequest *fb_request_new (FbRequest fields);
void fb_request_free (FbRequest *self);

gboolean fb_request_is_answered (const FbRequest *self);

/* Whether it stops an `advance` that is under way. */
gboolean fb_text_interrupts (const char *text);

/* Values, and the rows of samples that led to them. */
typedef struct
{
  GArray *watched; /* of FbRef */
  GArray *readings;
  GArray *sampled; /* of FbRef */
  GArray *row_times;
  GArray *rows; /* of FbReading, a row after another */
} FbValues;

typedef enum
{
  /* The first, and again whenever the station has come to another plant or come back: `title`, `user`,
   * `text`, `seen`, `events`, `snapshots` and `status`. Nothing is subscribed or selected then. */
  FB_MESSAGE_WELCOME,
  FB_MESSAGE_EDIT,      /* `text`, which is the resolved form, and `seen` */
  FB_MESSAGE_EVENTS,    /* `events` */
  FB_MESSAGE_SNAPSHOTS, /* `snapshots` */
  FB_MESSAGE_PEERS,     /* `peers` */
  FB_MESSAGE_STATE,     /* `status`, `problems`, `alarms` and `values`; `serial` is the subscription's */
  FB_MESSAGE_PROGRESS,  /* `variant` */
  FB_MESSAGE_ANSWER, /* `error` and `line`; or else one of `text`, `past`, `events` and `variant`, or none */
  FB_MESSAGE_LIBRARIES, /* `variant`, of FB_LIBRARY_SET_TYPE; after a welcome there are none until this comes
                         */

  /* The connection is lost, and `error` says why. It never crosses the network. */
  FB_MESSAGE_LOST,
} FbMessageKind;

/* It owns what is put in its fields. Others may hold the same arrays and text, so those are not changed. */
typedef struct
{
  FbMessageKind kind;
  guint serial;

  char *title;
  FbUser *user;
  GRefString *text;
  FbSeen seen;
  GPtrArray *events, *snapshots, *peers;

  FbStatus status;
  GArray *problems, *alarms;
  FbValues values;

  GVariant *variant;
  FbPast *past;
  GError *error;
  int line;            /* of the command that was refused, or 0 */
  gboolean of_several; /* the text had other commands too */
} FbMessage;

/* Returns: (transfer full): a message that takes what is in @fields. */
FbMessage *fb_message_new (FbMessage fields);
void fb_message_free (FbMessage *self);

/* Takes @message. */
typedef void (*FbMessageFunc) (FbMessage *message, gpointer user_data);

/* Empty arrays that free what is in them: of FbProblem, of FbEvent, and of FbPeer. */
GArray *fb_problems_new (void);
GPtrArray *fb_events_new (void);
GPtrArray *fb_peers_new (void);

/* It keeps a reference to @user and to @selection, which is of FbId. */
void fb_peers_add (GPtrArray *peers, const FbUser *user, GArray *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRequest, fb_request_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbMessage, fb_message_free)
