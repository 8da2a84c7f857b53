/* The inspector's forms, and the fields that several of them have. */
#pragma once

#include "ui/inspector/fb-form.h"

/* Each is an FbFormFunc. */
void fb_declare_module (FbForm *form, const FbModel *model, const FbItem *module);
void fb_declare_variable (FbForm *form, const FbModel *model, const FbItem *variable);
void fb_declare_note (FbForm *form, const FbModel *model, const FbItem *note);
void fb_declare_trend (FbForm *form, const FbModel *model, const FbItem *trend);
void fb_declare_settings (FbForm *form, const FbModel *model, const FbItem *none);

/* A module's inputs, coefficients and outputs. */
void fb_declare_ports (FbForm *form, const FbModel *model, const FbItem *module);

void fb_declare_name (FbForm *form, const FbItem *item, const char *label);
void fb_declare_description (FbForm *form, const FbItem *item);

/* A line of text that `edit` sets. */
void fb_declare_text (FbForm *form, const char *key, const char *label, const char *value);

/* A number or a duration that `edit` sets, or `option` in a form about the model. */
void fb_declare_number (FbForm *form, const char *key, const char *label, const char *value,
                        const char *help);

/* An FbCommandFunc: `edit NAME key=text`, or `option key=text`. Several calls make one line. */
gboolean fb_command_edit (GString *command, const FbEntry *entry, GError **error);

/* Appends `VERB FIRST SECOND`, with quotes where they are needed. @second may be NULL. */
void fb_append_command (GString *command, const char *verb, const char *first, const char *second);
