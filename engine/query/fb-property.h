/* What the columns of a table say about a variable or a module, and the commands that change it.
 *
 * A *subject* is a variable, named or automatic, or else any item with no port. */
#pragma once

#include "engine/model/fb-model.h"

typedef enum
{
  FB_PROPERTY_NONE,
  FB_PROPERTY_NAME,
  FB_PROPERTY_DESC,
  FB_PROPERTY_SYSTEM,
  FB_PROPERTY_SHEET,
  FB_PROPERTY_VALUE, /* as stored */
  FB_PROPERTY_UNIT,
  FB_PROPERTY_LOW,
  FB_PROPERTY_HIGH,
  FB_PROPERTY_TYPE,
  FB_PROPERTY_FLAGS,
  FB_PROPERTY_WRITER,
  FB_PROPERTY_ALGORITHM,
  FB_PROPERTY_STEP,
  FB_PROPERTY_ENABLED,
  FB_PROPERTY_ORDER, /* these two are of the whole model, so an FbListing has them */
  FB_PROPERTY_LOOP,
  FB_N_PROPERTIES
} FbProperty;

/* The variable whose value stands for @subject: itself, or a module's first output; or none. */
FbRef fb_subject_get_variable (const FbModel *model, FbRef subject);

gboolean fb_property_is_number (FbProperty property);

/* NAN if @subject has none. A step is in microseconds. */
double fb_property_get_number (const FbModel *model, FbRef subject, FbProperty property);

/* For the properties that are not numbers, and the step. Returns: (transfer full) (nullable). */
char *fb_property_dup_text (const FbModel *model, FbRef subject, FbProperty property);

gboolean fb_property_is_editable (const FbModel *model, FbRef subject, FbProperty property);

/* The command that gives the property the value @word. Returns: (transfer full) (nullable). */
char *fb_property_build_edit (const FbModel *model, FbRef subject, FbProperty property, const char *word,
                              GError **error);
