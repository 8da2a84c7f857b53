/* Something done to a run between two frames. It names variables by ID and needs no live value, so doing it
 * again at the same time gives the same bits. Once it is done it is not changed, and any thread may hold it.
 */
#pragma once

#include "engine/model/fb-item.h"

typedef enum
{
  FB_ACTION_WRITE,
  FB_ACTION_PRESS, /* a write of 1, by a finger that will lift */
  FB_ACTION_ACK,   /* of the alarm `variable`, or with none of all */
  FB_ACTION_SHELVE,

  /* These three stay in the scenario. */
  FB_ACTION_OVERRIDE,
  FB_ACTION_FAIL,
  FB_ACTION_ARM,

  /* With no `variable`, or a `number` of 0, these end all of their kind; with a `label`, all that have it. */
  FB_ACTION_RELEASE,
  FB_ACTION_CLEAR,
  FB_ACTION_DISARM,
} FbActionKind;

typedef enum
{
  FB_FAIL_STUCK,
  FB_FAIL_TO,
  FB_FAIL_BIAS,
  FB_FAIL_GAIN,
  FB_FAIL_DRIFT,
  FB_FAIL_NOISE,
} FbFailKind;

/* In that order, and then NULL. */
extern const char *const fb_fail_names[];

typedef struct
{
  FbActionKind kind;
  FbRef variable; /* of a trigger, what its command's first word named when it was armed, if anything */
  double value;
  gint64 for_us; /* of a malfunction, or 0 for ever; of shelving, or 0 to unshelve */
  char *label;   /* or NULL: the named malfunction or the lesson that it belongs to */

  FbFailKind fail;
  gint64 delay_us, ramp_us;
  guint64 stream; /* for noise */

  gint64 at_us;
  char *condition;  /* NULL for `at` */
  GArray *operands; /* of FbRef, one for each of the condition's names */
  char *command;
  char *user;

  guint number; /* of the trigger to disarm */
} FbAction;

/* The label of a trigger by which a lesson watches the plant starts with this, as no name does. Such a
 * trigger is not listed, and only its label or number takes it back. */
#define FB_WATCHER_PREFIX "."

static inline gboolean
fb_action_is_watcher (const FbAction *self)
{
  return self->label != NULL && g_str_has_prefix (self->label, FB_WATCHER_PREFIX);
}

/* Copies the text of @model, and takes a reference to its operands. */
FbAction *fb_action_new (const FbAction *model);
FbAction *fb_action_ref (FbAction *self);
void fb_action_unref (FbAction *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbAction, fb_action_unref)
