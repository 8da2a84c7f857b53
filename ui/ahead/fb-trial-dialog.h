/* Asks for an action or a malfunction to try on the copy. It stays open until the copy has accepted it. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* @commands is whole lines, and @words says what they do. */
typedef void (*FbTrialFunc) (GtkWidget *owner, const char *commands, const char *words);

/* It is tried after the lines of @earlier. @func is not called once @owner has left its window. */
void fb_trial_dialog_present (GtkWidget *owner, FbSession *session, const char *earlier, FbTrialFunc func);
