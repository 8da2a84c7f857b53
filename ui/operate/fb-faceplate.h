/* The controls of one loop, motor or valve. It follows edits of the model.
 *
 * Signals:
 *   closed ()    by the operator, or because its module is gone; the owner removes it
 */
#pragma once

#include "ui/operate/fb-equipment.h"

#include <gtk/gtk.h>

#define FB_TYPE_FACEPLATE (fb_faceplate_get_type ())
G_DECLARE_FINAL_TYPE (FbFaceplate, fb_faceplate, FB, FACEPLATE, GtkBox)

FbFaceplate *fb_faceplate_new (const FbEquipment *equipment);

/* Of the equipment's item. */
FbId fb_faceplate_get_id (FbFaceplate *self);

/* The height at which it need not scroll. */
int fb_faceplate_measure_height (FbFaceplate *self, int width);

/* The part by which it is moved. */
GtkWidget *fb_faceplate_get_handle (FbFaceplate *self);
