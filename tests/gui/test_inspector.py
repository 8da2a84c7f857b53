#!/usr/bin/env python3
"""The inspector."""

from case import Case, main
from desktop import wait

PLANT = """
var SP value=1 unit=m flags=operator pos=40,60
module G Gain in=SP k=2 pos=260,40
module L Lag in=G.out tau=5 pos=480,40
"""


class Inspector(Case):
    def test_a_field_takes_a_number_a_duration_or_a_tag(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.enter("input:tau", "2min")
        app.find("input:tau", "GtkEntry", "120")
        self.assertEqual(app.stored("L.tau"), 120)

        app.enter("input:k", "sp")
        app.find("input:k", "GtkEntry", "SP")
        self.assertEqual(app.source("L.k"), "SP")
        app.enter("input:k", "3")
        wait(lambda: app.source("L.k") == "L.k" and app.stored("L.k") == 3, "a number to replace the wire")
        app.enter("input:in", "")
        wait(lambda: app.source("L.in") == "L.in", "an empty field to disconnect")

    def test_pipes_are_changed_by_typing(self):
        app = self.start_with(
            "module W Boundary p=0.2 pos=40,60\nmodule P Pump from=W pos=200,60\n"
            "module V Valve pos=360,60\nmodule T Tank pos=520,60\n"
        )
        app.select("V")
        app.enter("pipe:from", "p")
        app.find("pipe:from", "GtkEntry", "P.to")
        app.enter("pipe:to", "3")
        app.wait_for_flag("refused", "pipe:to")
        app.enter("pipe:to", "T.top")
        wait(lambda: app.source("V.to") == "T.top", "the pipe to the tank")
        app.enter("pipe:from", "")
        wait(lambda: app.source("P.to") == "P.to", "the node to go with its pipe")

    def test_a_refused_entry_stays_with_its_reason(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.enter("input:tau", "-1")
        app.wait_for_flag("refused", "input:tau")
        self.assertIn("tau", app.find("input:tau", "remark").text)

        app.enter("input:k", "4")
        wait(lambda: app.stored("L.k") == 4, "another field's edit")
        self.assertEqual(app.find("input:tau", "GtkEntry").text, "-1")
        self.assertEqual(app.stored("L.tau"), 5)

        app.click("input:tau", "GtkText")
        app.press("Escape")
        app.find("input:tau", "GtkEntry", "5")
        self.assertNotIn("refused", app.find("input:tau").flags)

        app.enter("input:tau", "1,5")
        app.wait_for_flag("refused", "input:tau")
        self.assertEqual(app.stored("L.tau"), 5)

    def test_typing_survives_the_run_and_other_edits(self):
        app = self.start_with(PLANT)
        app.command("set L.tau 7")
        wait(lambda: app.stored("L.tau") == 7, "the edit")
        app.press("F5")
        app.select("L")
        app.fill("input:tau", "12")
        shown = app.find("output:out", "suffix").text
        wait(lambda: app.find("output:out", "suffix").text != shown, "a live value")
        app.click("undo")
        wait(lambda: app.stored("L.tau") == 5, "the undo")
        app.type("3")
        app.find("input:tau", "GtkEntry", "123")

        app.select("G")
        wait(lambda: app.stored("L.tau") == 123, "leaving the field to commit it")

    def test_undo_is_the_fields_while_typing_and_the_models_after(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.enter("input:tau", "8")
        wait(lambda: app.stored("L.tau") == 8, "the edit")
        app.press("End", "9")
        app.find("input:tau", "GtkEntry", "89")
        app.press("ctrl+z")
        wait(lambda: app.find("input:tau", "GtkEntry").text != "89", "the typing to be undone")
        self.assertEqual(app.stored("L.tau"), 8)
        app.press("Escape", "ctrl+z")
        app.find("input:tau", "GtkEntry", "5")

    def test_options_that_need_each_other_are_one_edit(self):
        app = self.start_with('module T TransferFunction in=1 num="1" den="1 1" pos=40,40\n')
        app.select("T")
        app.enter("option:num", "1 0 0")
        app.wait_for_flag("refused", "option:num")
        app.enter("option:den", "1 2 1")
        wait(lambda: "refused" not in app.find("option:num").flags, "both to be accepted")
        app.click("undo")
        app.find("option:num", "GtkEntry", "1")
        app.find("option:den", "GtkEntry", "1 1")

    def test_equations_get_a_new_input(self):
        app = self.start_with('module E Equations inputs=u outputs=y text="y = u" u=2 pos=40,40\n')
        app.select("E")
        app.fill("option:text", "a = u + v;\ny = 3*a", "FbCodeView")
        app.press("ctrl+Return")
        app.wait_for_flag("refused", "option:text")
        app.enter("option:inputs", "u v")
        wait(lambda: app.peek("input:v"), "the new port")
        app.enter("input:v", "5")
        app.press("F7")
        app.find("output:y", "21.00")

    def test_count_subsystem_and_settings(self):
        app = self.start_with("module A And system=trip pos=40,40\nmodule B Not system=trip pos=240,40\n")
        app.enter("field:step", "0.25")
        app.find("field:step", "GtkEntry", "250 ms")

        app.select("A")
        app.enter("field:count", "3")
        app.click("input:in3", "GtkSwitch")
        wait(lambda: app.stored("A.in3") == 1, "the new input's switch")
        app.click("field:system-enabled", "GtkSwitch")
        app.find("field:enabled", "false")
        app.select("B")
        app.find("field:enabled", "false")

    def test_a_note_and_a_description_take_any_text(self):
        app = self.start_with(PLANT + "note N text=old pos=40,200\n")
        text = 'say "<b>" # \\ a=b'
        app.select("N")
        app.fill("field:text", text + "\nmore", "GtkTextView")
        app.select("SP")
        app.fill("field:desc", text + "\n", "GtkTextView")
        app.select("N")
        app.find("field:text", text + "\nmore")
        app.select("SP")
        app.find("field:desc", text)

    def test_an_output_gets_a_tag_and_a_variable_leads_to_its_readers(self):
        app = self.start_with(PLANT)
        app.select("G")
        app.enter("output:out", "FLOW")
        wait(lambda: app.source("L.in") == "FLOW", "the reader to follow the tag")
        app.click("FbForm", "Unit and range of FLOW")
        app.enter("field:unit", "<b>l/s")
        app.find_words("<b>l/s", "field:value")
        app.click("FbForm", "L.in")
        wait(lambda: app.selection() == {"L"}, "the reader")

    def test_a_station_variable_is_written_not_set(self):
        app = self.start_with(PLANT)
        app.select("SP")
        app.press("Return")
        app.wait_for_flag("focused", "field:value", "GtkText")
        app.type("1.5\n")
        app.press("F7")
        wait(lambda: app.live("G.out") == 3, "the gain of 2 to act on it")
        self.assertEqual(app.stored("SP"), 1)
        app.click("reset")
        app.find("field:value", "GtkEntry", "1")
        app.enter("field:start", "4")
        wait(lambda: app.stored("SP") == 4, "the stored value")

    def test_a_tag_is_dropped_on_a_field_and_trended_with_a_button(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.drag(app.find("output:out", "suffix").place, app.find("input:k", "GtkText").place)
        wait(lambda: app.source("L.k") == "L.out", "the wire")
        app.click("output:out", "trend")
        app.find("FbTrendView", "L.out")
        app.choose_at(app.find("input:in", "in").place, "Show on Diagram")
        wait(lambda: app.selection() == {"G"}, "the input’s source")

    def test_replace_rename_and_disable(self):
        app = self.start_with(PLANT)
        app.select("G")
        app.click("field:algorithm", "GtkDropDown")
        app.click("GtkPopover", "GtkText")
        app.type("limit")
        app.wait_until_gone("GtkPopover", "Sine")
        app.click("GtkPopover", "Limit")
        app.find("input:high")
        app.enter("field:name", "CLIP")
        wait(lambda: app.source("L.in") == "CLIP.out", "the new name")

        app.click("field:enabled", "GtkSwitch")
        app.find("field:enabled", "false")
        app.click("undo")
        app.find("field:enabled", "true")

    def test_only_enter_operates_the_plant_and_an_input_method_keeps_its_keys(self):
        app = self.start_with(PLANT)
        app.select("SP")
        app.fill("field:value", "12")
        app.press("Tab", "Tab")
        app.find("field:value", "GtkEntry", "1")
        app.enter("field:high", "２")
        app.enter("field:value", "15")
        app.find_words("Above its range", "field:value")

        # GTK's own input method composes a character from its code.
        app.fill("field:desc", "a", "GtkTextView")
        app.press("ctrl+shift+u", "6", "Escape", "ctrl+shift+u", "6", "c", "3", "4", "Return", "b", "Return")
        app.select("G")
        app.select("SP")
        app.find("field:desc", "a水b")

    def test_an_entry_follows_a_rename_that_is_still_under_way(self):
        app = self.start_with(PLANT)
        app.select("L")
        app.command("advance 1000000h")
        app.enter("field:name", "M")
        app.enter("input:tau", "9")
        app.press("F6")
        wait(lambda: app.stored("M.tau") == 9, "both edits")

    def test_a_selection_is_edited_in_one_step(self):
        app = self.start_with("module A Lag k=2 tau=5 pos=40,40\nmodule B Lag k=3 tau=5 disabled=1 pos=240,40\n"
                              "module C Gain k=4 pos=440,40\nnote N text=aside pos=40,200\nvar V pos=400,200\n")
        app.select("A")
        app.press("ctrl+a")
        app.find("FbInspector", "5 items")
        self.assertEqual(app.find("input:k", "GtkEntry").text, "")
        app.find("input:k", "Mixed")
        app.find("field:step", "GtkEntry", "100 ms")
        self.assertIsNone(app.peek("input:tau") or app.peek("field:name"))

        app.enter("input:k", "7")
        wait(lambda: [app.stored(name + ".k") for name in "ABC"] == [7, 7, 7], "all three")
        app.click("undo")
        wait(lambda: [app.stored(name + ".k") for name in "ABC"] == [2, 3, 4], "one step back")

        app.click("field:enabled", "GtkDropDown")
        app.click("GtkPopover", "Off")
        app.find("field:enabled", "false")
        app.click("field:algorithm", "GtkDropDown")
        app.click("GtkPopover", "GtkText")
        app.type("lag")
        app.wait_until_gone("GtkPopover", "Abs")
        app.click("GtkPopover", "Lag")
        app.find("input:tau", "Mixed")
        self.assertEqual([app.stored(port) for port in ("A.tau", "C.tau", "C.k")], [5, 1, 4])
        app.enter("input:tau", "-1")
        self.assertTrue(app.find_words("cannot be", "input:tau").text.startswith("“tau”"))

    def test_a_mistake_in_equations_is_shown_as_it_is_typed_and_is_not_lost(self):
        app = self.start_with(PLANT + 'module E Equations inputs=u outputs=y text="y = u" u=2 pos=40,200\n')
        app.select("E")
        app.fill("option:text", "a = sqrt(u)\ny = 3*b", "FbCodeView")
        app.find_words("“b”", "option:text")
        app.select("G")
        app.select("E")
        app.find("option:text", "a = sqrt(u)\ny = 3*b")
        app.find_words("“b”", "option:text")

        app.click("option:text", "expand_button")
        app.wait_for_flag("focused", "code-dialog", "FbCodeView")
        app.press("ctrl+End", "BackSpace")
        app.type("a^2")
        wait(lambda: "refused" not in app.find("option:text").flags, "the mark to go")
        app.press("Escape")
        app.wait_until_gone("code-dialog")
        app.wait_until_gone("option:text", "apply_button")
        app.click("step")
        app.find("output:y", "6.000")

    def test_the_order_shows_a_loop_and_can_be_changed_when_listed(self):
        app = self.start_with("module A Gain in=B.out k=0.5 pos=40,40\nmodule B Gain in=A.out pos=240,40\n"
                              "module C Gain in=B.out pos=440,40\n")
        app.select("A")
        app.find_words("algebraic loop 1, of 2 modules", "FbForm")
        app.select("C")
        app.find("field:turn", "3 of 3")
        self.assertIsNone(app.peek("field:move"))
        app.command("option order=listed")
        app.click("field:move", "before")
        app.find("field:turn", "2 of 3")
        app.click("field:move", "before")
        app.find("field:turn", "1 of 3")
        app.click("field:move", "before")
        app.find_words("first already", "field:move")

    def test_a_sheet_gives_its_subsystem_to_what_is_on_it(self):
        app = self.start_with("sheet Unit\nsheet Feed\nmodule A Gain sheet=Feed pos=40,40\n"
                              "module B Gain sheet=Feed pos=240,40\n")
        app.open_page("Feed")
        app.enter("field:system", "water")
        app.find_words("2 of 2 modules of water", "field:system-enabled")
        app.click("field:system-enabled", "GtkSwitch")
        app.find_words("0 of 2", "field:system-enabled")
        app.click("field:sheet", "GtkDropDown")
        app.click("GtkPopover", "Unit")
        app.wait_until_gone("GtkPopover")

        app.select("A")
        app.find("field:enabled", "false")
        app.find("field:system", "water")
        self.assertEqual(app.find("field:system", "GtkEntry").text, "")
        app.click("field:sheet", "GtkDropDown")
        app.click("GtkPopover", "Main")
        wait(lambda: app.selection() == set(), "A to leave the sheet")
        app.find_words("0 of 1 module of water", "field:system-enabled")
        app.find("field:sheet", "Unit")

    def test_a_composite_gets_ports_from_its_members_and_its_own_form(self):
        app = self.start_with("composite C\nvar C/u port=input\nmodule C/G Gain in=u k=2\n"
                              "module ONE C u=1 pos=40,40\nmodule TWO C u=5 pos=40,200\n")
        app.press("F7")
        app.select("TWO")
        app.click("FbForm", "Open")
        wait(lambda: app.page() == ("C", "TWO"), "the instance to open")
        app.select("C/G")
        app.find("field:name", "GtkEntry", "G")
        app.find("input:in", "GtkEntry", "u")
        app.find("output:out", "10.00")
        app.find("field:step", "As the instance")
        self.assertIsNone(app.peek("input:in", "expose_button"))

        app.click("input:k", "expose_button")
        app.find("input:k", "GtkEntry", "k")
        app.click("output:out", "expose_button")
        app.find("output:out", "GtkEntry", "out")
        self.assertEqual(app.stored("ONE.k"), 2)
        app.command("set ONE.k 3")
        wait(lambda: app.stored("ONE.k") == 3, "the new parameter")
        app.press("F7")
        app.command("ONE")
        app.find_words("ONE.out = 3.000", "FbConsolePane")
        app.find("output:out", "10.00")

        app.select("C/G")
        app.press("Escape")
        app.click("field:add", "parameter")
        app.enter("port:name", "bias")
        app.enter("port:value", "4")
        wait(lambda: app.stored("TWO.bias") == 4, "instances to follow the preset")
        app.enter("port:high", "9")
        app.command("set TWO.bias 10")
        app.find_words("9 or less", "FbConsolePane")


main()
