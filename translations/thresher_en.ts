<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name>BoardWords</name>
    <message numerus="yes">
        <source>Median and spread of the best %n group(s)</source>
        <translation>
            <numerusform>Median and spread of the best %n group</numerusform>
            <numerusform>Median and spread of the best %n groups</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>BulkOutcome</name>
    <message numerus="yes">
        <source>Pause %n experiment(s)?</source>
        <translation>
            <numerusform>Pause %n experiment?</numerusform>
            <numerusform>Pause %n experiments?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Resume %n experiment(s)?</source>
        <translation>
            <numerusform>Resume %n experiment?</numerusform>
            <numerusform>Resume %n experiments?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n experiment(s)? Trials are asked to save and exit.</source>
        <translation>
            <numerusform>Cancel %n experiment? Trials are asked to save and exit.</numerusform>
            <numerusform>Cancel %n experiments? Trials are asked to save and exit.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Kill %n experiment(s)? Trials end at once, without saving.</source>
        <translation>
            <numerusform>Kill %n experiment? Trials end at once, without saving.</numerusform>
            <numerusform>Kill %n experiments? Trials end at once, without saving.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Archive %n experiment(s)?</source>
        <translation>
            <numerusform>Archive %n experiment?</numerusform>
            <numerusform>Archive %n experiments?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Unarchive %n experiment(s)?</source>
        <translation>
            <numerusform>Unarchive %n experiment?</numerusform>
            <numerusform>Unarchive %n experiments?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Move %n experiment(s) to the trash?</source>
        <translation>
            <numerusform>Move %n experiment to the trash?</numerusform>
            <numerusform>Move %n experiments to the trash?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This concerns %n trial(s).</source>
        <translation>
            <numerusform>This concerns %n trial.</numerusform>
            <numerusform>This concerns %n trials.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) left out:</source>
        <translation>
            <numerusform>%n experiment left out:</numerusform>
            <numerusform>%n experiments left out:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) moved to the trash.</source>
        <translation>
            <numerusform>%n experiment moved to the trash.</numerusform>
            <numerusform>%n experiments moved to the trash.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) changed.</source>
        <translation>
            <numerusform>%n experiment changed.</numerusform>
            <numerusform>%n experiments changed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n refused:</source>
        <translation>
            <numerusform>%n refused:</numerusform>
            <numerusform>%n refused:</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ChartTraces</name>
    <message numerus="yes">
        <source>No place on this axis for %n curve(s).</source>
        <translation>
            <numerusform>No place on this axis for %n curve.</numerusform>
            <numerusform>No place on this axis for %n curves.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ExperimentReport</name>
    <message numerus="yes">
        <source>%n hidden trial(s) left out</source>
        <translation>
            <numerusform>%n hidden trial left out</numerusform>
            <numerusform>%n hidden trials left out</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%1 of %n trial</numerusform>
            <numerusform>%1 of %n trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>LogLines</name>
    <message numerus="yes">
        <source>[%n more run(s) failed in the same way.]</source>
        <translation>
            <numerusform>[%n more run failed in the same way.]</numerusform>
            <numerusform>[%n more runs failed in the same way.]</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportCharts</name>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>… and %n more.</numerusform>
            <numerusform>… and %n more.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more chart(s) left out, to keep this file small.</source>
        <translation>
            <numerusform>%n more chart left out, to keep this file small.</numerusform>
            <numerusform>%n more charts left out, to keep this file small.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportMedia</name>
    <message numerus="yes">
        <source>… and %n more character(s).</source>
        <translation>
            <numerusform>… and %n more character.</numerusform>
            <numerusform>… and %n more characters.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n more row(s).</source>
        <translation>
            <numerusform>… and %n more row.</numerusform>
            <numerusform>… and %n more rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) of earlier steps left out.</source>
        <translation>
            <numerusform>%n item of earlier steps left out.</numerusform>
            <numerusform>%n items of earlier steps left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n sound(s) or video(s) left out.</source>
        <translation>
            <numerusform>%n sound or video left out.</numerusform>
            <numerusform>%n sounds or videos left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 names or %2 of one step.</source>
        <translation>
            <numerusform>%n item left out, beyond %1 names or %2 of one step.</numerusform>
            <numerusform>%n items left out, beyond %1 names or %2 of one step.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 each or %2 in all.</source>
        <translation>
            <numerusform>%n item left out, beyond %1 each or %2 in all.</numerusform>
            <numerusform>%n items left out, beyond %1 each or %2 in all.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportWriter</name>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>… and %n more.</numerusform>
            <numerusform>… and %n more.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::AddServerWizard</name>
    <message numerus="yes">
        <source>%1 is added, with %n %2 slot(s).</source>
        <translation>
            <numerusform>%1 is added, with %n %2 slot.</numerusform>
            <numerusform>%1 is added, with %n %2 slots.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::AllTrialsPage</name>
    <message numerus="yes">
        <source>%n chosen experiment(s)</source>
        <translation>
            <numerusform>%n chosen experiment</numerusform>
            <numerusform>%n chosen experiments</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation>
            <numerusform>%Ln trial</numerusform>
            <numerusform>%Ln trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln trial(s)</source>
        <translation>
            <numerusform>%1 of %Ln trial</numerusform>
            <numerusform>%1 of %Ln trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::AwaySummary</name>
    <message numerus="yes">
        <source>%n trial(s) completed</source>
        <translation>
            <numerusform>%n trial completed</numerusform>
            <numerusform>%n trials completed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n were cut</source>
        <translation>
            <numerusform>%n was cut</numerusform>
            <numerusform>%n were cut</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n failed</numerusform>
            <numerusform>%n failed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::CatalogTable</name>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each may save first, and its search goes on.</source>
        <translation>
            <numerusform>Stop %n trial? It may save first, and its search goes on.</numerusform>
            <numerusform>Stop %n trials? Each may save first, and its search goes on.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColumnChooser</name>
    <message numerus="yes">
        <source>%n more: type to find them</source>
        <translation>
            <numerusform>%n more: type to find it</numerusform>
            <numerusform>%n more: type to find them</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparePage</name>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n trial</numerusform>
            <numerusform>%n trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s)</source>
        <translation>
            <numerusform>%n experiment</numerusform>
            <numerusform>%n experiments</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparisonNotices</name>
    <message numerus="yes">
        <source>%n trial(s) taken out of the comparison.</source>
        <translation>
            <numerusform>%n trial taken out of the comparison.</numerusform>
            <numerusform>%n trials taken out of the comparison.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A comparison holds %1 trials, so there is no room for %n more.</source>
        <translation>
            <numerusform>A comparison holds %1 trials, so there is no room for %n more.</numerusform>
            <numerusform>A comparison holds %1 trials, so there is no room for %n more.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) of deleted experiments left out.</source>
        <translation>
            <numerusform>%n trial of a deleted experiment left out.</numerusform>
            <numerusform>%n trials of deleted experiments left out.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashBar</name>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>%n more cause</numerusform>
            <numerusform>%n more causes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashList</name>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>%n more cause</numerusform>
            <numerusform>%n more causes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::DesktopNotices</name>
    <message numerus="yes">
        <source>Thresher: %n trial(s) running</source>
        <translation>
            <numerusform>Thresher: %n trial running</numerusform>
            <numerusform>Thresher: %n trials running</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentModel</name>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n failed</numerusform>
            <numerusform>%n failed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentNotices</name>
    <message numerus="yes">
        <source>%n notice(s)</source>
        <translation>
            <numerusform>%n notice</numerusform>
            <numerusform>%n notices</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentStatus</name>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>%n queued</numerusform>
            <numerusform>%n queued</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n running</source>
        <translation>
            <numerusform>%n running</numerusform>
            <numerusform>%n running</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n paused</source>
        <translation>
            <numerusform>%n paused</numerusform>
            <numerusform>%n paused</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n stopped</source>
        <translation>
            <numerusform>%n stopped</numerusform>
            <numerusform>%n stopped</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n completed</source>
        <translation>
            <numerusform>%n completed</numerusform>
            <numerusform>%n completed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n canceled</source>
        <translation>
            <numerusform>%n canceled</numerusform>
            <numerusform>%n canceled</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n failed</numerusform>
            <numerusform>%n failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n waiting</source>
        <translation>
            <numerusform>%n waiting</numerusform>
            <numerusform>%n waiting</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentsPage</name>
    <message numerus="yes">
        <source>%n listed</source>
        <translation>
            <numerusform>%n listed</numerusform>
            <numerusform>%n listed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n selected</source>
        <translation>
            <numerusform>%n selected</numerusform>
            <numerusform>%n selected</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::IdleGpuHint</name>
    <message numerus="yes">
        <source>%n recent trial(s) left the GPU mostly idle: under %1 busy on average.</source>
        <translation>
            <numerusform>%n recent trial left its GPU mostly idle: under %1 busy on average.</numerusform>
            <numerusform>%n recent trials left their GPUs mostly idle: under %1 busy on average.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::LabelsDialog</name>
    <message numerus="yes">
        <source>Label %n experiment(s)</source>
        <translation>
            <numerusform>Label %n experiment</numerusform>
            <numerusform>Label %n experiments</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeaderboardView</name>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n trial</numerusform>
            <numerusform>%n trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%1 of %n trial</numerusform>
            <numerusform>%1 of %n trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::MarkActions</name>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n trial</numerusform>
            <numerusform>%n trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaBoard</name>
    <message numerus="yes">
        <source>The first %n trial(s)</source>
        <translation>
            <numerusform>The first %n trial</numerusform>
            <numerusform>The first %n trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputTree</name>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n smaller one(s)</source>
        <translation>
            <numerusform>… and %n smaller one</numerusform>
            <numerusform>… and %n smaller ones</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputsPane</name>
    <message numerus="yes">
        <source>%n file(s), %1</source>
        <translation>
            <numerusform>%n file, %1</numerusform>
            <numerusform>%n files, %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::PlanView</name>
    <message numerus="yes">
        <source>%n trial(s), for about %1 of the cost of training them all in full</source>
        <translation>
            <numerusform>%n trial, for about %1 of the cost of training it in full</numerusform>
            <numerusform>%n trials, for about %1 of the cost of training them all in full</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n trial</numerusform>
            <numerusform>%n trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ProjectDialog</name>
    <message numerus="yes">
        <source>Move %n experiment(s) to a project</source>
        <translation>
            <numerusform>Move %n experiment to a project</numerusform>
            <numerusform>Move %n experiments to a project</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ScatterPane</name>
    <message numerus="yes">
        <source>%n trial(s) without a value to draw</source>
        <translation>
            <numerusform>%n trial without a value to draw</numerusform>
            <numerusform>%n trials without a value to draw</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::TensorBoardDialog</name>
    <message numerus="yes">
        <source>TensorBoard shows %n trial(s) at %1, as of now. It runs until you stop it, open another or quit Thresher.</source>
        <translation>
            <numerusform>TensorBoard shows %n trial at %1, as of now. It runs until you stop it, open another or quit Thresher.</numerusform>
            <numerusform>TensorBoard shows %n trials at %1, as of now. It runs until you stop it, open another or quit Thresher.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialActions</name>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each is asked to save and exit, and the search goes on.</source>
        <translation>
            <numerusform>Stop %n trial? It is asked to save and exit, and the search goes on.</numerusform>
            <numerusform>Stop %n trials? They are asked to save and exit, and the search goes on.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::WorkOverview</name>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n failed</numerusform>
            <numerusform>%n failed</numerusform>
        </translation>
    </message>
</context>
</TS>
