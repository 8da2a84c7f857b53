/* Shows and edits the selected item, or the model's settings if there is none. */
#pragma once

#include "engine/model/fb-tree.h"
#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_INSPECTOR (fb_inspector_get_type ())
G_DECLARE_FINAL_TYPE (FbInspector, fb_inspector, FB, INSPECTOR, AdwBin)

/* @session may be NULL. What has been typed and not yet sent goes to the old one. */
void fb_inspector_set_session (FbInspector *self, FbSession *session);

/* The page that the diagram shows. A member's live values are those of its instance, and with nothing
 * selected the form is that of the sheet or the composite. */
void fb_inspector_set_page (FbInspector *self, FbPage page);

/* Items of any kinds. Several are edited together. */
void fb_inspector_show (FbInspector *self, const FbId *ids, guint n_ids);

/* Puts the focus in a variable's value or an instrument's label, or else in the first field. */
void fb_inspector_edit (FbInspector *self);
