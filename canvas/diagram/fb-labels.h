/* The words on a diagram. */
#pragma once

#include "engine/model/fb-model.h"
#include "widgets-lib/fb-text.h"

#define FB_FONT_NAME ((FbFont){ 13, TRUE })
#define FB_FONT_TAG ((FbFont){ 11.5, TRUE })
#define FB_FONT_VALUE ((FbFont){ 12.5 })
#define FB_FONT_FAR_VALUE ((FbFont){ 17, TRUE })
#define FB_FONT_SMALL ((FbFont){ 11 })
#define FB_FONT_KIND ((FbFont){ 10 })
#define FB_FONT_LINK ((FbFont){ 10.5, TRUE })
#define FB_FONT_NOTE ((FbFont){ 15 })

#define FB_LINK_STUB 16 /* the wire from a connector to its input */
#define FB_LINK_INSET 6

/* The width to keep for @text. What is longer is cut short. */
double fb_room_for (const char *text, FbFont font);

/* Whether it is disabled, or its library is missing. */
gboolean fb_module_looks_held (const FbItem *module);

/* The lines below a module. Returns: (transfer full). */
GStrv fb_module_dup_caption (const FbItem *module);

/* The constant beside an input, or NULL if it shows none. Returns: (transfer full). */
char *fb_module_dup_constant (const FbItem *module, int port);

/* The pin that gives @variable its value: its writer, or else itself. */
FbRef fb_source_of (const FbModel *model, FbRef variable);

/* The modules that read @variable and are not on @sheet, each once and in order of ID.
 * @n_here: (out) (optional): about how many inputs on @sheet read it.
 * Returns: (transfer container) (nullable): of FbItem; NULL if there are none. */
GPtrArray *fb_list_readers_elsewhere (const FbModel *model, FbRef variable, FbId sheet, guint *n_here);

const char *fb_get_sheet_label (const FbModel *model, FbId sheet);

/* The sheet that all @readers are on, or how many sheets they are on. Returns: (transfer full). */
char *fb_dup_readers_label (const FbModel *model, const GPtrArray *readers);

/* The same for the far ends of a pipe, with the name if there is only one. Returns: (transfer full). */
char *fb_dup_far_ends_label (const FbModel *model, const GPtrArray *items);
