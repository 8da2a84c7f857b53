/* A state as `state` commands: a line for each module, station variable and alarm, by name. See
 * docs/snapshots.md. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/runtime/fb-state.h"

/* In text, this stands for the ID of an alarm's own source. */
#define FB_OWN_SOURCE 1

/* Appends the lines for what @model still has. They read back to the same bits. */
void fb_state_print (const FbState *self, const FbModel *model, GString *text);

/* Lines that match nothing in @model are passed over. On a refusal, @line says where.
 * Returns: (transfer full): a state at time 0. */
FbState *fb_state_read (const FbModel *model, const FbCommand *commands, guint n_commands, int *line,
                        GError **error);

/* The ID of what @alarm watches, or 0. */
FbId fb_state_find_alarm_source (const FbModel *model, const FbItem *alarm);
