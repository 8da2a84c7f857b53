#pragma once

#include "engine/links/fb-link-spec.h"
#include "ui/links/fb-map-table.h"

struct _FbMapTable
{
  FbTablePane parent_instance;

  FbId link;
  const FbLinkKind *kind;
  GArray *columns; /* of FbGridColumn */
  GArray *rows;
  GtkEditable *filter;
};

/* fb-map-actions.c */
void fb_map_table_install_actions (GtkWidgetClass *widget_class);
void fb_map_table_update_actions (FbMapTable *self);
void fb_map_table_add (FbTablePane *pane, const char *tag);
GtkWidget *fb_map_table_make_tools (FbMapTable *self);
