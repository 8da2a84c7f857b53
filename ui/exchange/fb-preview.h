/* The dialog that shows what an import or a merge would do, and does it when asked. */
#pragma once

#include "engine/session/fb-session.h"
#include "ui/common/fb-chooser.h"
#include "ui/exchange/fb-import.h"

#include <adwaita.h>

#define FB_TYPE_PREVIEW (fb_preview_get_type ())
G_DECLARE_FINAL_TYPE (FbPreview, fb_preview, FB, PREVIEW, AdwWindow)

/* @link is 0, except for maps. */
void fb_preview_present (GtkWindow *parent, FbSession *session, FbImportKind kind, FbId link, GFile *file);

/* How to ask for such a @file. */
FbChoosing fb_preview_describe_source (FbImportKind kind);
