/* What is worked by hand in the field: the variables with the `local` flag, by subsystem. An instructor has
 * the outside conditions too. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_FIELD_PAGE (fb_field_page_get_type ())
G_DECLARE_FINAL_TYPE (FbFieldPage, fb_field_page, FB, FIELD_PAGE, GtkBox)

/* It lists those with any of @flags. */
GtkWidget *fb_field_page_new (FbSession *session, FbFlags flags);

static inline gboolean
fb_item_is_field_control (const FbItem *item, FbFlags flags)
{
  return item->kind == FB_ITEM_VARIABLE && item->scope != FB_SCOPE_MEMBER && (item->variable.flags & flags) &&
         item->variable.writer.id == 0;
}
