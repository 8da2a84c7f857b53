/* A column of fields about some items, kept current with the model and the run.
 *
 * A function declares the rows, and is called again after every change. A row that it declared
 * before keeps its widget, so typing and focus survive whatever happens to the others.
 *
 * With several items, the function is called for each. The form has the fields that all its modules
 * declare, or with none its variables. An entry is carried out in one edit, for all items that have the
 * field. */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/inspector/fb-field.h"

#define FB_TYPE_FORM (fb_form_get_type ())
G_DECLARE_FINAL_TYPE (FbForm, fb_form, FB, FORM, GtkWidget)

/* @item is NULL in a form about the model itself. */
typedef void (*FbFormFunc) (FbForm *form, const FbModel *model, const FbItem *item);

/* With no @ids, it is about the model itself. Members have the live values of @instance, unless it is 0. */
GtkWidget *fb_form_new (FbSession *session, const FbId *ids, guint n_ids, FbId instance, FbFormFunc declare);

/* Rows that both functions declare keep what has been typed in them. */
void fb_form_set_func (FbForm *self, FbFormFunc declare);

/* Sends whatever has been typed and not yet sent, but for what would operate the plant. */
void fb_form_flush (FbForm *self);

/* The same, for a form that is about to go. Options with a mistake come back in the item's next form. */
void fb_form_leave (FbForm *self);

/* ---- For an FbFormFunc. Rows appear in the order of these calls. ---- */

/* Whether it is about several items. Such a form has only fields and their headings. */
gboolean fb_form_is_shared (FbForm *self);

FbSession *fb_form_get_session (FbForm *self);

void fb_form_field (FbForm *self, const FbFieldSpec *spec);

/* It is left out if no row follows. @text must outlive the next call that makes a row. */
void fb_form_heading (FbForm *self, const char *text);

/* Plain text with the CSS class @style; nothing if @text is NULL. */
void fb_form_text (FbForm *self, const char *style, const char *text);

/* A button with an @icon for @action. It takes @target, which is floating. */
void fb_form_action (FbForm *self, const char *text, const char *icon, const char *action, GVariant *target);

/* The same for an @action that takes an item: @id, or its part in the instance. A link shows the item. */
void fb_form_button (FbForm *self, const char *text, const char *action, FbId id);
void fb_form_link (FbForm *self, const char *text, FbId id);

/* A button that opens and closes the rows after it, which are to be declared if this returns TRUE.
 * @key is its lasting name. @detail may be NULL. */
gboolean fb_form_disclosure (FbForm *self, const char *key, const char *title, const char *detail,
                             gboolean open_at_first);

/* What is typed in a field and not yet accepted. The form is declared again soon after each key in a field
 * that is sent `together`. Returns: (transfer full) (nullable). */
char *fb_form_dup_typed (FbForm *self, const char *section, const char *key);

/* The variable that has the live value of @variable: for a member, its part. No variable if there is none. */
FbRef fb_form_get_live (FbForm *self, FbRef variable);

/* A live value. The form is declared again when it changes. */
FbReading fb_form_read (FbForm *self, FbRef variable);

/* The same as text, with its unit. Returns: (transfer full) (nullable): NULL if nothing is live. */
char *fb_form_dup_reading (FbForm *self, FbRef variable);

/* For what takes a walk of the model to find out: it is kept under @key until the next edit, for all forms.
 * fb_form_keep() returns @data. */
gpointer fb_form_recall (FbForm *self, const char *key);
gpointer fb_form_keep (FbForm *self, const char *key, gpointer data, GDestroyNotify destroy);
