/* The builder's gestures, as command text. Each appends its lines to @text. Needs no GTK. */
#pragma once

#include "canvas/panel/fb-panel-scene.h"

/* Where a piece is to be, and for a pipe its @points. */
void fb_append_place (GString *text, const FbPanelScene *scene, FbId id, FbPanelPlace place,
                      const char *points);

/* Where the pipes that are being towed now lie. */
void fb_append_towed (GString *text, const FbPanelScene *scene);

/* A new instrument with its corner at @corner, filled in for @tag unless that is NULL.
 * Returns: (transfer full): its name. */
char *fb_append_instrument (GString *text, const FbPanelScene *scene, const FbInstrumentType *type,
                            FbPoint corner, const char *tag);
char *fb_append_pipe (GString *text, const FbPanelScene *scene, const GArray *route);

/* The types that suit @tag, which may also be a module or an alarm, the best first.
 * Returns: (transfer container): of FbInstrumentType. */
GPtrArray *fb_panel_list_offers (const FbPanelScene *scene, const char *tag);

/* The properties of a piece that a drop of @tag may mean. Returns: (transfer full): their indices. */
GArray *fb_panel_list_sockets (const FbPanelScene *scene, FbId id, const char *tag);

/* Binds one of those. If it is the main one, the label, unit and range follow, unless the user gave them. */
void fb_append_binding (GString *text, const FbPanelScene *scene, FbId id, int index, const char *tag);

typedef enum
{
  FB_STACK_BACK,
  FB_STACK_LOWER,
  FB_STACK_RAISE,
  FB_STACK_FRONT,
} FbStacking;

void fb_append_stacking (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids,
                         FbStacking how);

/* Turns the pieces that are not locked clockwise about their common centre. */
void fb_append_turn (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids,
                     double angle_deg);

/* Gives each of @ids `key=value`, where an empty @value takes it away. */
void fb_append_setting (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids,
                        const char *key, const char *value);

/* Returns: (transfer full): a name that no group of the panel has. */
char *fb_panel_make_group_name (const FbPanelScene *scene);

/* Moves @ids into the new symbol @name, and puts a use of it in their place.
 * Returns: (transfer full) (nullable): the name of the use. */
char *fb_append_symbol (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids,
                        const char *name, GError **error);

/* The variable that a control writes. Refuses an output, a constant, and one that is worked only in the
 * field, unless the panel is there. */
gboolean fb_panel_find_target (const FbPanelScene *scene, const char *tag, FbRef *variable, GError **error);

/* Brings @low and @high within the range of @variable, if it has one. */
void fb_panel_narrow (const FbModel *model, FbRef variable, double *low, double *high);

/* Refuses a @value outside that range. */
gboolean fb_panel_check_value (const FbModel *model, FbRef variable, double value, GError **error);

/* What an operator typed for an FB_OPERATION_ASK, with or without @unit. Refuses what is no number or is out
 * of range. */
gboolean fb_panel_read_entry (const char *typed, const FbOperation *operation, const char *unit,
                              double *value, GError **error);
