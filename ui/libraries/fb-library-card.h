/* One library on the Libraries page. Each card is named "library:" and the library's name. */
#pragma once

#include "engine/model/fb-offer.h"

#include <gtk/gtk.h>

GtkWidget *fb_library_card_new (const FbLibrary *library);

/* For one that @n_modules of the project need. Its name starts with "missing:". */
GtkWidget *fb_library_card_new_missing (const FbOrigin *origin, const GPtrArray *algorithms, guint n_modules);
