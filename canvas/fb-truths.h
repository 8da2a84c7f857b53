/* The true values behind those that an override or a malfunction has changed. */
#pragma once

#include "engine/session/fb-session.h"

#include <gtk/gtk.h>

typedef struct FbTruths FbTruths;

typedef enum
{
  FB_TRUTH_OVERRIDDEN,
  FB_TRUTH_FAILED,
  FB_TRUTH_MISREAD, /* it is, or is voted or filtered from, the reading of a transmitter that is upset */
} FbTruthKind;

typedef struct
{
  FbTruthKind kind;
  FbReading reading; /* of one that is misread, what the transmitter measures */
  FbId transmitter;
} FbTruth;

typedef void (*FbTruthsFunc) (GtkWidget *widget);

/* It follows the plant while @widget is mapped, and then calls @changed. It must not outlive @widget. */
FbTruths *fb_truths_new (FbSession *session, GtkWidget *widget, FbTruthsFunc changed);
void fb_truths_free (FbTruths *self);

/* Whether anything is in force. @self may be NULL. */
gboolean fb_truths_has_any (const FbTruths *self);

/* Returns FALSE if @variable shows the truth. */
gboolean fb_truths_find (FbTruths *self, FbRef variable, FbTruth *truth);

/* Such as "12.5 mm", in the unit of @variable. Returns: (transfer full). */
char *fb_truths_format (FbTruths *self, FbRef variable, const FbTruth *truth);

/* As fb_format_reading(), but what is nothing on the variable's range is 0, and not such as 2e-11.
 * Returns: (transfer full). */
char *fb_format_in_range (FbReading reading, const FbVariableInfo *info);
