/* Making panels, symbols and alarms. @window has the actions win.show-item and win.toast. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

/* These show what they make. */
void fb_ask_new_panel (GtkWindow *window, FbSession *session);
void fb_duplicate_panel (GtkWindow *window, FbSession *session, FbId panel_or_symbol);
void fb_add_alarm (GtkWindow *window, FbSession *session, const char *tag);

/* Asks for a file. It is the new drawing of @symbol, or with 0 a new symbol. */
void fb_ask_import_svg (GtkWindow *window, FbSession *session, FbId symbol);

/* Asks for the file that is to be the property @key of @item. */
void fb_ask_image (GtkWindow *window, FbSession *session, FbId item, const char *key);
