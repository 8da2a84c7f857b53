/* A model and a scene that follows it, as a view has. */
#pragma once

#include "canvas/diagram/fb-scene.h"

typedef struct
{
  FbModel *model;
  FbScene *scene;
} FbSheet;

/* These fail the test if the edit is refused. Items with no position are laid out. */
FbSheet *fb_sheet_new (const char *edit);
void fb_sheet_edit (FbSheet *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Shows the sheet or composite @name, or with NULL the main sheet. */
void fb_sheet_turn_to (FbSheet *self, const char *name);

/* Modules M0, M1… of several shapes. Without @loops, each reads only those before it. */
FbSheet *fb_sheet_new_random (guint32 seed, int n_modules, gboolean loops);

void fb_sheet_free (FbSheet *self);

/* These fail the test if there is none. */
const FbDiagramBlock *fb_sheet_get_block (FbSheet *self, const char *name);
const FbPin *fb_sheet_get_pin (FbSheet *self, const char *name, const char *port);

/* Return: (transfer container): all of them; the nets are routed first. */
GPtrArray *fb_sheet_list_blocks (FbSheet *self);
GPtrArray *fb_sheet_list_nets (FbSheet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbSheet, fb_sheet_free)
