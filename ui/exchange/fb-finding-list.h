/* A proposal's findings as a list model, which makes objects only for the rows in view. */
#pragma once

#include "engine/exchange/fb-proposal.h"

#include <gio/gio.h>

#define FB_TYPE_FINDING_LIST (fb_finding_list_get_type ())
G_DECLARE_FINAL_TYPE (FbFindingList, fb_finding_list, FB, FINDING_LIST, GObject)

FbFindingList *fb_finding_list_new (const FbProposal *proposal);

/* The finding of one of its items, good while the list lives. */
const FbFinding *fb_finding_list_unwrap (GObject *item);
