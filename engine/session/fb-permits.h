/* What a user may do. The engine enforces it, and a view asks the same of its replica. Any thread.
 *
 * Each check sets FB_ERROR_FORBIDDEN with the reason. @error may be NULL. See docs/roles.md. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-model.h"
#include "engine/store/fb-user.h"

/* Of triggers within triggers. */
#define FB_MAX_NESTING 8

/* The least role that may give @verb at all. What it names may ask for more. */
FbUserRole fb_verb_get_least_role (FbVerb verb);

/* Whether the user is @least or above. The refusal quotes @word, such as a verb or a kind of question. */
gboolean fb_user_check_role (const FbUser *self, FbUserRole least, const char *word, GError **error);

gboolean fb_user_may_give (const FbUser *self, FbVerb verb, GError **error);

/* Whether they are an operator of only some subsystems. */
gboolean fb_user_is_limited (const FbUser *self);

/* `write`, `press` and `lift`. Above an operator, it does not say whether anyone can write @variable. */
gboolean fb_user_may_write (const FbUser *self, const FbModel *model, FbRef variable, GError **error);

/* `ack`, `shelve` and `unshelve`. */
gboolean fb_user_may_handle (const FbUser *self, const FbModel *model, const FbItem *alarm, GError **error);

/* Whether they may give a command while the plant shows its past, and so take it over. */
gboolean fb_user_may_take_over (const FbUser *self, GError **error);

/* Whether they may make, change or delete an item of @kind. */
gboolean fb_user_may_edit (const FbUser *self, FbItemKind kind, GError **error);

/* What the role and the subsystems allow of @command, and of any that it carries. Below an instructor, it
 * also refuses a name that they cannot know, with FB_ERROR_REFUSED, and with no hint at what the model holds.
 */
gboolean fb_user_may_command (const FbUser *self, const FbModel *model, const FbCommand *command,
                              GError **error);

/* The same for each command. On failure, @line says which. */
gboolean fb_user_may_submit (const FbUser *self, const FbModel *model, const FbScript *script, int *line,
                             GError **error);

/* Whether they may have made these changes. One command can reach many items, as a rename does. */
gboolean fb_user_may_change (const FbUser *self, const FbChanges *changes, GError **error);
