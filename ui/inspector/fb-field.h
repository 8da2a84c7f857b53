/* A row of the inspector: a label, a control, a unit or live value, and a line of help.
 *
 * It shows what the engine reports, except while it is edited: from the first key until the entry is
 * accepted or reverted. A refused entry stays, with the reason in place of the help.
 *
 * Signals:
 *   commit ()   the entry should be sent; answer with fb_field_send(), then fb_field_settle()
 */
#pragma once

#include "engine/model/fb-model.h"
#include "ui/inspector/fb-editor.h"

/* An entry that is to become a command. */
typedef struct
{
  const FbModel *model;
  const FbItem *item; /* NULL for the model's settings */
  const char *key;
  const char *text;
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
  const char *const *choices;
  FbCommandFunc command;
  gboolean together; /* is sent in one edit with the other edited fields that have this */
  gboolean monospace;
  gboolean takes_tags; /* a dropped tag is entered */
  gboolean has_trend;  /* has a button that trends `tag` */

  /* These may change during the field's life. */
  const char *value;
  const char *placeholder;
  const char *help;
  const char *suffix; /* the unit or the live value; an empty one keeps the column */
  const char *tag;    /* what dragging the row gives */
} FbFieldSpec;

#define FB_TYPE_FIELD (fb_field_get_type ())
G_DECLARE_FINAL_TYPE (FbField, fb_field, FB, FIELD, GtkWidget)

GtkWidget *fb_field_new (const FbFieldSpec *spec);
void fb_field_update (FbField *self, const FbFieldSpec *spec);

/* Whether it is edited, and is one of those that are sent together. */
gboolean fb_field_waits_for_others (FbField *self);

/* Emits `commit` if there is an entry that has not been sent. */
void fb_field_flush (FbField *self);

/* Adds the entry's command to @command, and notes that it is on its way. */
gboolean fb_field_send (FbField *self, GString *command, const FbModel *model, const FbItem *item,
                        GError **error);

/* The answer to what was sent: NULL if it was accepted, else why not. */
void fb_field_settle (FbField *self, const char *refusal);
