/* A modal dialog that asks for a few things and then acts. It stays open until that has worked, so that a
 * refusal loses nothing that was typed.
 *
 * Signals:
 *   accepted ()    its button, or Enter; the handler closes it, refuses, or submits
 *   submitted ()   the edit of fb_question_submit() is in the replica, and the dialog is about to close
 */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_QUESTION (fb_question_get_type ())
G_DECLARE_FINAL_TYPE (FbQuestion, fb_question, FB, QUESTION, AdwWindow)

/* @verb labels its button, with a mnemonic. It keeps @data until it is finalized, and then calls @destroy. */
FbQuestion *fb_question_new (GtkWindow *parent, const char *title, const char *verb, gpointer data,
                             GDestroyNotify destroy);
gpointer fb_question_get_data (FbQuestion *self);

/* Each adds a line, with @label beside it unless that is NULL. The first control gets the focus. */
void fb_question_add (FbQuestion *self, const char *label, GtkWidget *widget);
GtkEditable *fb_question_add_entry (FbQuestion *self, const char *label, const char *text);
GtkLabel *fb_question_add_hint (FbQuestion *self, const char *text);

/* An entry's text with no spaces round it. Returns: (transfer full). */
char *fb_question_dup_answer (GtkEditable *entry);

/* Whether the answer differs from the text that was offered. */
gboolean fb_question_is_changed (GtkEditable *entry);

/* Shows why it cannot be done; NULL takes that away. */
void fb_question_refuse (FbQuestion *self, const char *reason);

/* Makes accepting submit what @build returns. That is given the dialog's data. */
void fb_question_submit (FbQuestion *self, FbSession *session, FbBuildFunc build);

/* Undoes that, for a caller who sends the text elsewhere when the dialog is accepted. */
FbBuildFunc fb_question_take_build (FbQuestion *self);
