/* The dialogs that add a link, and maps. */
#pragma once

#include "engine/links/fb-link-kind.h"
#include "ui/fb-question.h"

/* It starts on the kind at @kind_index of fb_link_kinds_list(). */
FbQuestion *fb_link_dialog_present (GtkWindow *parent, FbSession *session, guint kind_index);

/* The name that it gave the link, once it is `submitted`. */
const char *fb_link_dialog_get_name (FbQuestion *dialog);

/* @tag is chosen already, unless it is NULL. */
FbQuestion *fb_map_dialog_present (GtkWindow *parent, FbSession *session, const FbItem *link,
                                   const char *tag);
