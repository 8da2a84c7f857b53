/* Asks how and when to override or to fail a variable. */
#pragma once

#include "ui/fb-question.h"

/* It starts with an override if it @overrides, and else with a malfunction. */
FbQuestion *fb_upset_dialog_present (GtkWindow *parent, FbSession *session, FbRef variable,
                                     gboolean overrides);
