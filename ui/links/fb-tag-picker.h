/* Chooses any number of tags, from a list that narrows as one types. Enter takes the best match; with nothing
 * typed, it activates the window's default. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

#define FB_TYPE_TAG_PICKER (fb_tag_picker_get_type ())
G_DECLARE_FINAL_TYPE (FbTagPicker, fb_tag_picker, FB, TAG_PICKER, GtkBox)

FbTagPicker *fb_tag_picker_new (FbSession *session);

void fb_tag_picker_choose (FbTagPicker *self, const char *tag);

/* Of strings, in the order in which they were chosen. */
const GPtrArray *fb_tag_picker_get_chosen (FbTagPicker *self);

const char *fb_tag_picker_get_typed (FbTagPicker *self);
