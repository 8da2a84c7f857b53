/* One finding of a preview. A clash offers its remedies, through the action preview.choose, whose parameter
 * is the finding's place and name, the remedy and the new name. */
#pragma once

#include "engine/exchange/fb-proposal.h"

#include <gtk/gtk.h>

#define FB_CHOICE_FORMAT "(usus)"

#define FB_TYPE_FINDING_ROW (fb_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (FbFindingRow, fb_finding_row, FB, FINDING_ROW, GtkGrid)

void fb_finding_row_show (FbFindingRow *self, const FbFinding *finding, gboolean is_of_tag_list);
