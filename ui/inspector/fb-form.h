/* A column of fields about one item, kept current with the model and the run.
 *
 * A function declares the rows, and is called again after every change. A row that it declared
 * before keeps its widget, so typing and focus survive whatever happens to the others. */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/inspector/fb-field.h"

#define FB_TYPE_FORM (fb_form_get_type ())
G_DECLARE_FINAL_TYPE (FbForm, fb_form, FB, FORM, GtkWidget)

/* @item is NULL in a form about the model itself. */
typedef void (*FbFormFunc) (FbForm *form, const FbModel *model, const FbItem *item);

/* @id is 0 for a form about the model itself. */
GtkWidget *fb_form_new (FbSession *session, FbId id, FbFormFunc declare);

/* Sends whatever has been typed and not yet sent. */
void fb_form_flush (FbForm *self);

/* ---- For an FbFormFunc. Rows appear in the order of these calls. ---- */

void fb_form_field (FbForm *self, const FbFieldSpec *spec);
void fb_form_heading (FbForm *self, const char *text);

/* Plain text with the CSS class @style; nothing if @text is NULL. */
void fb_form_text (FbForm *self, const char *style, const char *text);

/* A button that shows the item @id. */
void fb_form_link (FbForm *self, const char *text, FbId id);

/* A live value. The form is declared again when it changes. */
FbReading fb_form_read (FbForm *self, FbRef variable);

/* The same as text, with its unit. Returns: (transfer full). */
char *fb_form_dup_reading (FbForm *self, FbRef variable);
