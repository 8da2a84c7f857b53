/* A row of the inspector: a label, a control, a unit or live value, and a line of help.
 *
 * It shows what the engine reports, except while it is edited: from the first key until the entry is
 * accepted or reverted. A refused entry stays, with the reason in place of the help.
 *
 * Signals:
 *   commit ()   the entry should be sent; answer with fb_field_send(), then fb_field_settle()
 *   expose ()   its button for `expose` was pressed
 *   typed ()    the entry has changed, or has gone
 *
 * A field of code uses the action inspector.expand.
 */
#pragma once

#include "engine/algorithms/fb-check-options.h"
#include "engine/session/fb-session.h"
#include "ui/inspector/fb-editor.h"

/* An entry that is to become a command. */
typedef struct
{
  const FbModel *model;
  const FbItem *item; /* NULL for the model's settings */
  const char *key;
  const char *text;
  FbId instance; /* whose live values a member has, or 0 */
  FbSession *session;
} FbEntry;

/* Adds to @command what carries out @entry. */
typedef gboolean (*FbCommandFunc) (GString *command, const FbEntry *entry, GError **error);

/* Any string but `key` and `label` may be NULL. */
typedef struct
{
  FbEditorKind kind;
  const char *section; /* with `key`, tells the field from the others of its form */
  const char *key;     /* the attribute, port or option, as commands spell it */
  const char *label;
  const char *tooltip;
  const char *const *choices, *const *labels; /* as for fb_editor_new() */
  FbId subject;                               /* the item that it is about, if that is not the form's */
  FbCommandFunc command;
  GtkWidget *(*make_compound) (FbSession *session); /* an FbCompound, in place of a line */
  gboolean together;   /* is sent in one edit with the other edited fields that have this */
  gboolean personal;   /* cannot be the same for several items */
  gboolean operates;   /* acts on the running plant, so only Enter sends what is typed */
  gboolean takes_tags; /* a dropped tag is entered */
  gboolean is_short;   /* a line that keeps a small width, with its suffix right after it */
  gboolean has_swatch; /* a line that takes a colour has a button to choose one */
  gboolean has_trend;  /* has a button that trends `tag` */

  /* These may change during the field's life. */
  const char *value;
  const char *placeholder;
  const char *help;
  const char *suffix;         /* the unit or the live value; an empty one keeps the column */
  const char *tag;            /* what dragging the row gives */
  FbId tag_item;              /* the item that `tag` names */
  gboolean mixed;             /* its items differ, so even an empty entry is a change */
  guint spared;               /* a bit for each FbItemKind of the form's items that it is not for */
  const char *declarations;   /* for code; see fb-code-view.h */
  const FbOptionFault *fault; /* in what is typed */
  FbCommandFunc expose;       /* makes it a port of its composite */
  const char *expose_label;
} FbFieldSpec;

/* An entry on its way. It owns the strings. */
typedef struct
{
  FbCommandFunc command;
  FbId subject;
  char *key, *text;
  guint spared;
} FbFieldRequest;

#define FB_TYPE_FIELD (fb_field_get_type ())
G_DECLARE_FINAL_TYPE (FbField, fb_field, FB, FIELD, GtkWidget)

GtkWidget *fb_field_new (FbSession *session, const FbFieldSpec *spec);
void fb_field_update (FbField *self, const FbFieldSpec *spec);

/* A locked field shows its value, and takes no entry. */
void fb_field_set_locked (FbField *self, gboolean is_locked);

/* Whether it is edited, and is one of those that are sent together. */
gboolean fb_field_waits_for_others (FbField *self);

gboolean fb_field_is_refused (FbField *self);

/* Returns: (transfer full) (nullable): the entry, if it is edited. */
char *fb_field_dup_typed (FbField *self);

/* As if the user had typed @text. */
void fb_field_type (FbField *self, const char *text);

/* Emits `commit` if there is an entry that has not been sent, unless that `operates`. */
void fb_field_flush (FbField *self);

/* Notes that the entry is on its way. */
FbFieldRequest fb_field_send (FbField *self);

FbFieldRequest fb_field_dup_exposure (FbField *self);

/* The answer to what was sent: NULL if it was accepted, else why not. */
void fb_field_settle (FbField *self, const char *refusal);
