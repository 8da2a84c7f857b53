/* The inspector's forms, and the fields that several of them have. */
#pragma once

#include "ui/inspector/fb-form.h"

/* Each is an FbFormFunc. */
void fb_declare_module (FbForm *form, const FbModel *model, const FbItem *module);
void fb_declare_variable (FbForm *form, const FbModel *model, const FbItem *variable);
void fb_declare_note (FbForm *form, const FbModel *model, const FbItem *note);
void fb_declare_list (FbForm *form, const FbModel *model, const FbItem *trend_or_watch);
void fb_declare_sheet (FbForm *form, const FbModel *model, const FbItem *sheet);
void fb_declare_composite (FbForm *form, const FbModel *model, const FbItem *composite);
void fb_declare_panel (FbForm *form, const FbModel *model, const FbItem *panel);
void fb_declare_instrument (FbForm *form, const FbModel *model, const FbItem *instrument);
void fb_declare_symbol (FbForm *form, const FbModel *model, const FbItem *symbol);
void fb_declare_alarm (FbForm *form, const FbModel *model, const FbItem *alarm);
void fb_declare_settings (FbForm *form, const FbModel *model, const FbItem *none);

/* Parts of a module's form, and FbFormFuncs too. */
void fb_declare_ports (FbForm *form, const FbModel *model, const FbItem *module);
void fb_declare_pipes (FbForm *form, const FbModel *model, const FbItem *module);
void fb_declare_options (FbForm *form, const FbModel *model, const FbItem *module);
void fb_declare_turn (FbForm *form, const FbModel *model, const FbItem *module);

/* Whether a module has an option of several lines. */
gboolean fb_has_code (const FbItem *module);

/* The sheet and the subsystem of what is not in a composite. */
void fb_declare_place (FbForm *form, const FbModel *model, const FbItem *item);
void fb_declare_subsystem (FbForm *form, const FbModel *model, const FbItem *item);

/* The alarms of a variable or of a module's outputs, and the way to new ones. */
void fb_declare_alarms (FbForm *form, const FbModel *model, const FbItem *item);

/* The same for one variable that is live, or none, with no heading. The button calls it @what, unless that is
 * NULL. */
void fb_declare_alarms_of (FbForm *form, const FbModel *model, FbRef live, const char *what);

/* What is wrong with a panel, an instrument, a symbol or an alarm. */
void fb_declare_problems (FbForm *form, const FbItem *item);

/* What a composite's variable is to its instances. */
void fb_declare_role (FbForm *form, const FbItem *variable, const char *section, FbId subject);

/* The names of all items of @kind but the members of composites, sorted. They last until the next edit. */
const char *const *fb_list_names (FbForm *form, const FbModel *model, FbItemKind kind);

/* The IDs of what is in a composite. They last until the next edit. */
const GArray *fb_list_inside (FbForm *form, const FbModel *model, const FbItem *item);

/* Such as "100 µs". Returns: (transfer full). */
char *fb_dup_duration (gint64 duration_us);

void fb_declare_name (FbForm *form, const FbItem *item, const char *label);
void fb_declare_description (FbForm *form, const FbItem *item);

/* A line of text that `edit` sets. */
void fb_declare_text (FbForm *form, const char *key, const char *label, const char *value);

/* A number or a duration that `edit` sets, or `option` in a form about the model. */
void fb_declare_number (FbForm *form, const char *key, const char *label, const char *value,
                        const char *help);

/* An FbCommandFunc: `edit NAME key=text`, or `option key=text`. Several calls make one line. */
gboolean fb_command_edit (GString *command, const FbEntry *entry, GError **error);

/* More of them: the same for a number, which may be left empty; `rename`; and making
 * the port `key` of a member a port of its composite. */
gboolean fb_command_number (GString *command, const FbEntry *entry, GError **error);
gboolean fb_command_rename (GString *command, const FbEntry *entry, GError **error);
gboolean fb_command_expose (GString *command, const FbEntry *entry, GError **error);

/* Appends `VERB FIRST SECOND`, with quotes where they are needed. @second may be NULL. */
void fb_append_command (GString *command, const char *verb, const char *first, const char *second);
