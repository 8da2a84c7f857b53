/* The questions about the journal. All but the branches are of the present branch's lineage, to its end. */
#pragma once

typedef enum
{
  FB_LANE_ALARMS,  /* as they come */
  FB_LANE_ACTIONS, /* the trainee's */
  FB_LANE_UPSETS,  /* all that the instructor did */
  FB_LANE_BOOKMARKS,
  FB_N_LANES
} FbLane;

/* u its ID, u its parent's or 0, x its start, x its end, x the wall time at which it began, and s the command
 * that began it. They come in order of ID, so a parent is before its children. */
#define FB_BRANCH_TYPE "(uuxxxs)"

/* The events of one lane in one column:
 *   u  the FbLane
 *   x  the time of the first, and x of the last
 *   u  how many there are
 *   u  the most urgent priority among alarms; else 0
 *   s  the first in words, unless the lane has over FB_MOST_LABELS marks, or is that of alarms */
#define FB_MARK_TYPE "(uxxuus)"
#define FB_MOST_LABELS 40

/* What to draw. The request is x from, x to (not included), and x the width of a column. Columns start at its
 * multiples, and are made wider if there would be over FB_MOST_COLUMNS.
 *
 * The answer is all the branches; the marks, in order of time; and in a replay, the time and the words of the
 * trainee's last action before the plant's time, or else -1 and "". */
#define FB_ASK_TIMELINE "timeline"
#define FB_TIMELINE_TYPE "(a" FB_BRANCH_TYPE "a" FB_MARK_TYPE "xs)"
#define FB_MOST_COLUMNS 1024

/* The events of a lane in words. The request is u the FbLane, x from, x to (not included), and i how many
 * are wanted: the first, or if it is negative the last; FB_MOST_ENTRIES at most.
 *
 * The answer is u how many there are, and for each that is given, oldest first: x its time, s a line, and
 * s a detail, which may be "". */
#define FB_ASK_ENTRIES "entries"
#define FB_ENTRY_TYPE "(xss)"
#define FB_MOST_ENTRIES 500

/* For a view that then follows `event-logged`, until the branch changes. It takes no request. The answer is
 * all the branches, and those of the last FB_SESSION_EVENTS events that are not the instructor's: u the
 * FbEventKind, x the time, u the item, and s the text.
 *
 * It is the only one here for less than an instructor, who gets only the events of
 * fb_user_role_get_event_kinds(), and "" for the command of each branch. */
#define FB_ASK_LINEAGE "lineage"
#define FB_LINEAGE_EVENT_TYPE "(uxus)"
