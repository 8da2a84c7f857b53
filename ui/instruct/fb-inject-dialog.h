/* Asks how severely and when to inject a named malfunction. */
#pragma once

#include "ui/fb-question.h"

FbQuestion *fb_inject_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *malfunction);
