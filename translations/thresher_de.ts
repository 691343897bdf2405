<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
<context>
    <name>Abscissa</name>
    <message>
        <source>Epoch</source>
        <translation>Epoche</translation>
    </message>
    <message>
        <source>Training time</source>
        <translation>Trainingszeit</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Meldung</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
</context>
<context>
    <name>Blocks</name>
    <message>
        <source>Log range</source>
        <translation>Log-Bereich</translation>
    </message>
    <message>
        <source>Even over powers of ten, as for a learning rate.</source>
        <translation>Gleichverteilt über Zehnerpotenzen, etwa für eine Lernrate.</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>Bereich</translation>
    </message>
    <message>
        <source>Any number between two ends.</source>
        <translation>Eine beliebige Zahl zwischen zwei Grenzen.</translation>
    </message>
    <message>
        <source>Whole number</source>
        <translation>Ganze Zahl</translation>
    </message>
    <message>
        <source>A whole number between two ends.</source>
        <translation>Eine ganze Zahl zwischen zwei Grenzen.</translation>
    </message>
    <message>
        <source>Choice</source>
        <translation>Auswahl</translation>
    </message>
    <message>
        <source>One of a list of values.</source>
        <translation>Ein Wert aus einer Liste.</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>Konstante</translation>
    </message>
    <message>
        <source>The same in every trial.</source>
        <translation>In jedem Trial gleich.</translation>
    </message>
    <message>
        <source>Range in steps</source>
        <translation>Bereich in Stufen</translation>
    </message>
    <message>
        <source>Evenly spaced numbers between two ends.</source>
        <translation>Gleichmäßig verteilte Zahlen zwischen zwei Enden.</translation>
    </message>
    <message>
        <source>Whole, log scale</source>
        <translation>Ganzzahl, log</translation>
    </message>
    <message>
        <source>A whole number, even over powers of two, as for a layer&apos;s width.</source>
        <translation>Eine ganze Zahl, gleichmäßig über Zweierpotenzen, etwa für die Breite einer Schicht.</translation>
    </message>
    <message>
        <source>Adaptive ASHA</source>
        <translation>Adaptives ASHA</translation>
    </message>
    <message>
        <source>Stops weak trials early, in several brackets. The usual choice.</source>
        <translation>Stoppt schwache Trials früh, in mehreren Brackets. Die übliche Wahl.</translation>
    </message>
    <message>
        <source>One bracket</source>
        <translation>Ein Bracket</translation>
    </message>
    <message>
        <source>ASHA with one bracket, whose rungs you choose.</source>
        <translation>ASHA mit einem Bracket, dessen Stufen Sie wählen.</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>Zufall</translation>
    </message>
    <message>
        <source>Random draws, each trained in full.</source>
        <translation>Zufällige Ziehungen, jede voll trainiert.</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>Gitter</translation>
    </message>
    <message>
        <source>Every combination, each trained in full.</source>
        <translation>Alle Kombinationen, jede voll trainiert.</translation>
    </message>
    <message>
        <source>Single trial</source>
        <translation>Einzel-Trial</translation>
    </message>
    <message>
        <source>Just one trial.</source>
        <translation>Nur ein Trial.</translation>
    </message>
</context>
<context>
    <name>BoardWords</name>
    <message numerus="yes">
        <source>Median and spread of the best %n group(s)</source>
        <translation>
            <numerusform>Median und Streuung der besten Gruppe (%n)</numerusform>
            <numerusform>Median und Streuung der besten %n Gruppen</numerusform>
        </translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>Median und Streuung</translation>
    </message>
    <message>
        <source>%1 trials: the selected, the running and the best</source>
        <translation>%1 Trials: die gewählten, die laufenden und die besten</translation>
    </message>
</context>
<context>
    <name>BulkOutcome</name>
    <message>
        <source>… and %1 more.</source>
        <translation>… und %1 weitere.</translation>
    </message>
    <message>
        <source>The model “%1” has a checkpoint of it.</source>
        <translation>Das Modell „%1“ enthält einen Checkpoint daraus.</translation>
    </message>
    <message>
        <source>A checkpoint of trial %1 is pinned.</source>
        <translation>Ein Checkpoint von Trial %1 ist angeheftet.</translation>
    </message>
    <message numerus="yes">
        <source>Pause %n experiment(s)?</source>
        <translation>
            <numerusform>%n Experiment pausieren?</numerusform>
            <numerusform>%n Experimente pausieren?</numerusform>
        </translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message numerus="yes">
        <source>Resume %n experiment(s)?</source>
        <translation>
            <numerusform>%n Experiment fortsetzen?</numerusform>
            <numerusform>%n Experimente fortsetzen?</numerusform>
        </translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n experiment(s)? Trials are asked to save and exit.</source>
        <translation>
            <numerusform>%n Experiment abbrechen? Die Trials werden gebeten, zu speichern und zu enden.</numerusform>
            <numerusform>%n Experimente abbrechen? Die Trials werden gebeten, zu speichern und zu enden.</numerusform>
        </translation>
    </message>
    <message>
        <source>Cancel them</source>
        <translation>Ja, abbrechen</translation>
    </message>
    <message numerus="yes">
        <source>Kill %n experiment(s)? Trials end at once, without saving.</source>
        <translation>
            <numerusform>%n Experiment sofort beenden? Die Trials enden, ohne zu speichern.</numerusform>
            <numerusform>%n Experimente sofort beenden? Die Trials enden, ohne zu speichern.</numerusform>
        </translation>
    </message>
    <message>
        <source>Kill them</source>
        <translation>Sofort beenden</translation>
    </message>
    <message numerus="yes">
        <source>Archive %n experiment(s)?</source>
        <translation>
            <numerusform>%n Experiment archivieren?</numerusform>
            <numerusform>%n Experimente archivieren?</numerusform>
        </translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>Archivieren</translation>
    </message>
    <message numerus="yes">
        <source>Unarchive %n experiment(s)?</source>
        <translation>
            <numerusform>%n Experiment dearchivieren?</numerusform>
            <numerusform>%n Experimente dearchivieren?</numerusform>
        </translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>Dearchivieren</translation>
    </message>
    <message numerus="yes">
        <source>Move %n experiment(s) to the trash?</source>
        <translation>
            <numerusform>%n Experiment in den Papierkorb verschieben?</numerusform>
            <numerusform>%n Experimente in den Papierkorb verschieben?</numerusform>
        </translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>This cannot be done with any of them.</source>
        <translation>Das ist mit keinem davon möglich.</translation>
    </message>
    <message numerus="yes">
        <source>This concerns %n trial(s).</source>
        <translation>
            <numerusform>Das betrifft %n Trial.</numerusform>
            <numerusform>Das betrifft %n Trials.</numerusform>
        </translation>
    </message>
    <message>
        <source>Trials whose script cannot resume may have to start over.</source>
        <translation>Trials, deren Skript nicht fortsetzen kann, müssen eventuell von vorn beginnen.</translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) left out:</source>
        <translation>
            <numerusform>%n Experiment ausgelassen:</numerusform>
            <numerusform>%n Experimente ausgelassen:</numerusform>
        </translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) moved to the trash.</source>
        <translation>
            <numerusform>%n Experiment in den Papierkorb verschoben.</numerusform>
            <numerusform>%n Experimente in den Papierkorb verschoben.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s) changed.</source>
        <translation>
            <numerusform>%n Experiment geändert.</numerusform>
            <numerusform>%n Experimente geändert.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n refused:</source>
        <translation>
            <numerusform>%n abgelehnt:</numerusform>
            <numerusform>%n abgelehnt:</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ChartMark</name>
    <message>
        <source>off the scale</source>
        <translation>außerhalb der Skala</translation>
    </message>
    <message>
        <source>NaN or infinite</source>
        <translation>NaN oder unendlich</translation>
    </message>
    <message>
        <source>restart</source>
        <translation>Neustart</translation>
    </message>
    <message>
        <source>redone</source>
        <translation>wiederholt</translation>
    </message>
</context>
<context>
    <name>ChartMenu</name>
    <message>
        <source>Upper limit</source>
        <translation>Obergrenze</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>automatisch</translation>
    </message>
    <message>
        <source>Lower limit</source>
        <translation>Untergrenze</translation>
    </message>
    <message>
        <source>Limits of %1</source>
        <translation>Grenzen von %1</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Type a number, or leave the field empty.</source>
        <translation>Geben Sie eine Zahl ein, oder lassen Sie das Feld leer.</translation>
    </message>
    <message>
        <source>The upper limit must lie above the lower.</source>
        <translation>Die Obergrenze muss über der Untergrenze liegen.</translation>
    </message>
    <message>
        <source>On a log scale, a limit must lie above 0.</source>
        <translation>Auf einer Log-Skala muss eine Grenze über 0 liegen.</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>Log-Skala</translation>
    </message>
    <message>
        <source>Fit outliers too</source>
        <translation>Auch Ausreißer einpassen</translation>
    </message>
    <message>
        <source>Limits…</source>
        <translation>Grenzen…</translation>
    </message>
    <message>
        <source>Use as x of all charts</source>
        <translation>Als x aller Diagramme verwenden</translation>
    </message>
    <message>
        <source>Copy as an image</source>
        <translation>Als Bild kopieren</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
</context>
<context>
    <name>ChartSection</name>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
</context>
<context>
    <name>ChartTraces</name>
    <message>
        <source>%1, smoothed</source>
        <translation>%1, geglättet</translation>
    </message>
    <message numerus="yes">
        <source>No place on this axis for %n curve(s).</source>
        <translation>
            <numerusform>%n Kurve hat keinen Ort auf dieser Achse.</numerusform>
            <numerusform>%n Kurven haben keinen Ort auf dieser Achse.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ColourScale</name>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>No result</source>
        <translation>Kein Ergebnis</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>Schlechteste</translation>
    </message>
    <message>
        <source>No value</source>
        <translation>Kein Wert</translation>
    </message>
</context>
<context>
    <name>ColumnText</name>
    <message>
        <source>Curve</source>
        <translation>Kurve</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Trial</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Reach</source>
        <translation>Erreichte Länge</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittel</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>Seeds</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Starred</source>
        <translation>Mit Stern</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>Ausgeblendet</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Hyperparameter</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Value that goes with the result</source>
        <translation>Wert zum Ergebnis</translation>
    </message>
    <message>
        <source>Last value</source>
        <translation>Letzter Wert</translation>
    </message>
    <message>
        <source>Lowest value</source>
        <translation>Niedrigster Wert</translation>
    </message>
    <message>
        <source>Highest value</source>
        <translation>Höchster Wert</translation>
    </message>
    <message>
        <source>Value at the best validation</source>
        <translation>Wert bei der besten Validierung</translation>
    </message>
    <message>
        <source>Option of the script</source>
        <translation>Option des Skripts</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>ja</translation>
    </message>
    <message>
        <source>no</source>
        <translation>nein</translation>
    </message>
</context>
<context>
    <name>ComparedGroups</name>
    <message>
        <source>No groups</source>
        <translation>Keine Gruppen</translation>
    </message>
    <message>
        <source>The groups that they came in</source>
        <translation>Ihre mitgebrachten Gruppen</translation>
    </message>
    <message>
        <source>Average all</source>
        <translation>Über alle mitteln</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>Nach %1 gruppieren</translation>
    </message>
    <message>
        <source>Average over %1</source>
        <translation>Über %1 mitteln</translation>
    </message>
</context>
<context>
    <name>ComparisonReport</name>
    <message>
        <source>Median and spread</source>
        <translation>Median und Streuung</translation>
    </message>
    <message>
        <source>Only rows with “%1”</source>
        <translation>Nur Zeilen mit „%1“</translation>
    </message>
</context>
<context>
    <name>Display</name>
    <message>
        <source>“%1”</source>
        <translation>„%1“</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>Meldungen</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>Epoche</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Sekunden</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 min %2 s</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 h</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 d %2 h</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 d</translation>
    </message>
    <message>
        <source>Trial %1</source>
        <translation>Trial %1</translation>
    </message>
    <message>
        <source>last %1</source>
        <translation>zuletzt %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>Mittel %1</translation>
    </message>
    <message>
        <source>Lowest %1: %2, in trial %3</source>
        <translation>Niedrigster Wert von %1: %2, in Trial %3</translation>
    </message>
    <message>
        <source>Highest %1: %2, in trial %3</source>
        <translation>Höchster Wert von %1: %2, in Trial %3</translation>
    </message>
    <message>
        <source>%1 · %2 left</source>
        <translation>%1 · noch %2</translation>
    </message>
    <message>
        <source>%1, with changes</source>
        <translation>%1, mit Änderungen</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>Dieser Rechner</translation>
    </message>
    <message>
        <source>%1 of %2 %3 slots busy</source>
        <translation>%1 von %2 %3-Slots belegt</translation>
    </message>
    <message>
        <source>%1 of %2 %3 slot busy</source>
        <translation>%1 von %2 %3-Slot belegt</translation>
    </message>
</context>
<context>
    <name>DownloadFolder</name>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Save in</source>
        <translation>Speichern in</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Wählen…</translation>
    </message>
</context>
<context>
    <name>ExperimentReport</name>
    <message>
        <source>One HTML file that needs no network, with the filter, columns, colours and charts of the experiment&apos;s page.</source>
        <translation>Eine HTML-Datei, die kein Netz braucht, mit Filter, Spalten, Farben und Diagrammen der Seite des Experiments.</translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>Median und Streuung</translation>
    </message>
    <message numerus="yes">
        <source>%n hidden trial(s) left out</source>
        <translation>
            <numerusform>%n ausgeblendeter Trial ausgelassen</numerusform>
            <numerusform>%n ausgeblendete Trials ausgelassen</numerusform>
        </translation>
    </message>
    <message>
        <source>The best %1 of %2</source>
        <translation>Die besten %1 von %2</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>Die ersten %1 von %2</translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%1 von %n Trial</numerusform>
            <numerusform>%1 von %n Trials</numerusform>
        </translation>
    </message>
    <message>
        <source>Filter: %1</source>
        <translation>Filter: %1</translation>
    </message>
    <message>
        <source>Within brushed ranges</source>
        <translation>In den markierten Bereichen</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>No problem</source>
        <translation>Kein Problem</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problem</translation>
    </message>
</context>
<context>
    <name>Html</name>
    <message>
        <source>en</source>
        <comment>The tag of this language</comment>
        <translation>de</translation>
    </message>
</context>
<context>
    <name>KeyHelp</name>
    <message>
        <source>Default: %1</source>
        <translation>Standard: %1</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>As the desktop</source>
        <translatorcomment>Model-translated, as is every phrase of this file. No native speaker has reviewed it.</translatorcomment>
        <translation>Wie der Desktop</translation>
    </message>
</context>
<context>
    <name>Lengths</name>
    <message>
        <source>1 epoch</source>
        <translation>1 Epoche</translation>
    </message>
    <message>
        <source>%1 epochs</source>
        <translation>%1 Epochen</translation>
    </message>
    <message>
        <source>1 batch</source>
        <translation>1 Batch</translation>
    </message>
    <message>
        <source>%1 batches</source>
        <translation>%1 Batches</translation>
    </message>
    <message>
        <source>1 record</source>
        <translation>1 Beispiel</translation>
    </message>
    <message>
        <source>%1 records</source>
        <translation>%1 Beispiele</translation>
    </message>
</context>
<context>
    <name>LogLines</name>
    <message numerus="yes">
        <source>[%n more run(s) failed in the same way.]</source>
        <translation>
            <numerusform>[%n weiterer Lauf ist ebenso fehlgeschlagen.]</numerusform>
            <numerusform>[%n weitere Läufe sind ebenso fehlgeschlagen.]</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Message</name>
    <message>
        <source>That agent has been added already, as {agent}.</source>
        <translation>Dieser Agent wurde bereits als {agent} hinzugefügt.</translation>
    </message>
    <message>
        <source>An agent is already running on {path}.</source>
        <translation>Auf {path} läuft bereits ein Agent.</translation>
    </message>
    <message>
        <source>&apos;{agent}&apos; cannot be the name of a server.</source>
        <translation>„{agent}“ ist als Servername nicht möglich.</translation>
    </message>
    <message>
        <source>The number of CPU slots must be from 1 to {limit}.</source>
        <translation>Die Zahl der CPU-Slots muss zwischen 1 und {limit} liegen.</translation>
    </message>
    <message>
        <source>{agent} has runs or checkpoints in its present data_folder, which would be left behind. Add the server again under another name, with --name, and drain this one.</source>
        <translation>{agent} hat Läufe oder Checkpoints im jetzigen data_folder, die dort zurückbleiben würden. Fügen Sie den Server mit --name unter anderem Namen erneut hinzu und lassen Sie diesen auslaufen.</translation>
    </message>
    <message>
        <source>The record of {agent} in the workspace&apos;s database is damaged. Add the server again under the same name, and its checkpoints are in reach as before.</source>
        <translation>Der Eintrag von {agent} in der Datenbank des Arbeitsbereichs ist beschädigt. Fügen Sie den Server unter demselben Namen wieder hinzu, dann sind seine Checkpoints erreichbar wie zuvor.</translation>
    </message>
    <message>
        <source>{cause} To try again: thresher agent connect {agent}</source>
        <translation>{cause} Neuer Versuch: thresher agent connect {agent}</translation>
    </message>
    <message>
        <source>The agent does not start. {cause}</source>
        <translation>Der Agent startet nicht. {cause}</translation>
    </message>
    <message>
        <source>To put it there: thresher agent install {agent}</source>
        <translation>So installieren Sie ihn dort: thresher agent install {agent}</translation>
    </message>
    <message>
        <source>Copying thresher-train and its libraries, {size}: {percent}%</source>
        <translation>thresher-train und seine Bibliotheken werden kopiert, {size}: {percent} %</translation>
    </message>
    <message>
        <source>Copying rclone, {size}: {percent}%</source>
        <translation>rclone wird kopiert, {size}: {percent} %</translation>
    </message>
    <message>
        <source>{agent} stands for jobs of {cluster}, and has its settings and its connection. Name {cluster} instead.</source>
        <translation>{agent} steht für Jobs von {cluster} und hat dessen Einstellungen und Verbindung. Nennen Sie stattdessen {cluster}.</translation>
    </message>
    <message>
        <source>--listen and --allow go together: an agent runs whatever its master sends, so it never listens without keys.</source>
        <translation>--listen und --allow gehören zusammen: Ein Agent führt alles aus, was sein Master schickt, und lauscht deshalb nie ohne Schlüssel.</translation>
    </message>
    <message>
        <source>Its settings gpus and leave_free leave none of its {count} GPUs for trials.</source>
        <translation>Seine Einstellungen gpus und leave_free lassen keine seiner {count} GPUs für Trials übrig.</translation>
    </message>
    <message>
        <source>This build of Thresher has no thresher-train.</source>
        <translation>Dieser Build von Thresher enthält kein thresher-train.</translation>
    </message>
    <message>
        <source>{agent} was not added. {cause}</source>
        <translation>{agent} wurde nicht hinzugefügt. {cause}</translation>
    </message>
    <message>
        <source>{agent} is not connected. {cause}</source>
        <translation>{agent} ist nicht verbunden. {cause}</translation>
    </message>
    <message>
        <source>{agent} was not added over ssh, so Thresher cannot replace it. Restart it from the new release; its trials go on.</source>
        <translation>{agent} wurde nicht über ssh hinzugefügt, daher kann Thresher ihn nicht ersetzen. Starten Sie ihn aus der neuen Version neu; seine Trials laufen weiter.</translation>
    </message>
    <message>
        <source>{agent} now leads to the agent in {now}, but its runs or checkpoints are in {before}. Make it lead there again, or give those up with `thresher agent remove {agent} --force`.</source>
        <translation>{agent} führt jetzt zum Agenten in {now}, seine Läufe oder Checkpoints liegen aber in {before}. Lassen Sie ihn wieder dorthin führen oder geben Sie diese mit `thresher agent remove {agent} --force` auf.</translation>
    </message>
    <message>
        <source>The checkpoint is on {agent}, which is offline.</source>
        <translation>Der Checkpoint liegt auf {agent}, und dieser Server ist offline.</translation>
    </message>
    <message>
        <source>The agent belongs to a newer copy of this workspace.</source>
        <translation>Der Agent gehört zu einer neueren Kopie dieses Arbeitsbereichs.</translation>
    </message>
    <message>
        <source>The agent is of another release. Stop it, and start this release&apos;s in its place; its trials go on meanwhile.</source>
        <translation>Der Agent stammt aus einer anderen Version. Beenden Sie ihn, und starten Sie stattdessen den dieser Version; seine Trials laufen unterdessen weiter.</translation>
    </message>
    <message>
        <source>The agent belongs to another workspace. Start one with its own --state folder.</source>
        <translation>Der Agent gehört zu einem anderen Arbeitsbereich. Starten Sie einen mit eigenem --state-Ordner.</translation>
    </message>
    <message>
        <source>The agent cannot tell who its owner is, because {path} and {copy} are damaged or missing. Remove both on its machine. It then belongs to the next workspace that connects.</source>
        <translation>Der Agent kann nicht feststellen, wem er gehört, weil {path} und {copy} beschädigt sind oder fehlen. Entfernen Sie beide auf seinem Rechner. Er gehört dann dem nächsten Arbeitsbereich, der sich verbindet.</translation>
    </message>
    <message>
        <source>There is no server called &apos;{agent}&apos;.</source>
        <translation>Es gibt keinen Server namens „{agent}“.</translation>
    </message>
    <message>
        <source>Experiment {id} needs the master of this workspace. Pause it, move the workspace with `thresher workspace move`, or attach another one with --workspace.</source>
        <translation>Experiment {id} braucht den Master dieses Arbeitsbereichs. Pausieren Sie es, verschieben Sie den Arbeitsbereich mit `thresher workspace move` oder verbinden Sie mit --workspace einen anderen.</translation>
    </message>
    <message>
        <source>{path} is attached to another master. Do this on that machine, or run `thresher detach` first.</source>
        <translation>{path} ist mit einem anderen Master verbunden. Tun Sie das auf jenem Rechner, oder führen Sie zuerst `thresher detach` aus.</translation>
    </message>
    <message>
        <source>A tcp:// address needs its master&apos;s key, and ssh needs none.</source>
        <translation>Eine tcp://-Adresse braucht den Schlüssel ihres Masters, ssh braucht keinen.</translation>
    </message>
    <message>
        <source>It does not accept this workspace&apos;s key. Its admin adds that with: thresher person add NAME {key}</source>
        <translation>Er nimmt den Schlüssel dieses Arbeitsbereichs nicht an. Sein Admin fügt ihn so hinzu: thresher person add NAME {key}</translation>
    </message>
    <message>
        <source>The master at {address} cannot be used. {cause}</source>
        <translation>Der Master unter {address} ist nicht nutzbar. {cause}</translation>
    </message>
    <message>
        <source>The handshake failed. Check that the key is that master&apos;s, from `thresher key` there.</source>
        <translation>Der Handshake ist fehlgeschlagen. Prüfen Sie, ob es der Schlüssel jenes Masters ist, von `thresher key` dort.</translation>
    </message>
    <message>
        <source>A job is starting or ending.</source>
        <translation>Ein Job beginnt oder endet gerade.</translation>
    </message>
    <message>
        <source>{count} jobs in a row have ended without running a trial. The last one&apos;s log is {path}. {words}</source>
        <translation>{count} Jobs in Folge sind beendet, ohne einen Trial auszuführen. Das Log des letzten ist {path}. {words}</translation>
    </message>
    <message>
        <source>Job {id} is {state}.</source>
        <translation>Job {id} ist {state}.</translation>
    </message>
    <message>
        <source>Its job is ending.</source>
        <translation>Sein Job endet gerade.</translation>
    </message>
    <message>
        <source>Job {id} runs on {nodes}, with {minutes} min left.</source>
        <translation>Job {id} läuft auf {nodes}, noch {minutes} min.</translation>
    </message>
    <message>
        <source>Job {id} is {state}: {reason}.</source>
        <translation>Job {id} ist {state}: {reason}.</translation>
    </message>
    <message>
        <source>Some jobs have not ended, so their files stay.</source>
        <translation>Einige Jobs sind nicht beendet, daher bleiben ihre Dateien.</translation>
    </message>
    <message>
        <source>Slurm knows of no GPUs on this cluster. Set job_gpus to 0 to train on its CPUs, or to the number of GPUs in a node to take whole nodes.</source>
        <translation>Slurm kennt in diesem Cluster keine GPUs. Setzen Sie job_gpus auf 0, um auf den CPUs zu trainieren, oder auf die Zahl der GPUs eines Knotens, um ganze Knoten zu belegen.</translation>
    </message>
    <message>
        <source>It has no job now. One is submitted when a trial needs it.</source>
        <translation>Er hat gerade keinen Job. Einer wird eingereicht, wenn ein Trial ihn braucht.</translation>
    </message>
    <message>
        <source>The login node cannot reach the job&apos;s agent. {cause}</source>
        <translation>Der Login-Knoten erreicht den Agenten des Jobs nicht. {cause}</translation>
    </message>
    <message>
        <source>This is started by a cluster&apos;s job, not by hand.</source>
        <translation>Dies wird vom Job eines Clusters gestartet, nicht von Hand.</translation>
    </message>
    <message>
        <source>This job was submitted by another release. Its trials go on, and report when it has ended. To end it now, run `scancel`: they save, and resume in a new job.</source>
        <translation>Dieser Job wurde von einer anderen Version eingereicht. Seine Trials laufen weiter und berichten, sobald er beendet ist. Um ihn jetzt zu beenden, führen Sie `scancel` aus: Sie speichern dann und werden in einem neuen Job fortgesetzt.</translation>
    </message>
    <message>
        <source>No job is submitted until the cluster&apos;s settings change, or it is enabled again. {cause}</source>
        <translation>Es wird kein Job eingereicht, bis sich die Einstellungen des Clusters ändern oder er wieder aktiviert wird. {cause}</translation>
    </message>
    <message>
        <source>Asking the cluster whether it would take a job.</source>
        <translation>Der Cluster wird gefragt, ob er einen Job annehmen würde.</translation>
    </message>
    <message>
        <source>The cluster has not taken a job, and is asked again from time to time. {cause}</source>
        <translation>Der Cluster hat einen Job nicht angenommen und wird von Zeit zu Zeit erneut gefragt. {cause}</translation>
    </message>
    <message>
        <source>{program} says: {words}</source>
        <translation>{program} meldet: {words}</translation>
    </message>
    <message>
        <source>max_jobs or job_nodes leave it out. It stays for what it still holds.</source>
        <translation>max_jobs oder job_nodes schließen ihn aus. Er bleibt wegen dessen, was er noch enthält.</translation>
    </message>
    <message>
        <source>{url}: {cause}</source>
        <translation>{url}: {cause}</translation>
    </message>
    <message>
        <source>To put it there: thresher agent install {agent} --rclone</source>
        <translation>So kommt es dorthin: thresher agent install {agent} --rclone</translation>
    </message>
    <message>
        <source>Buckets are reached through rclone, which is not installed.</source>
        <translation>Buckets werden über rclone erreicht, das nicht installiert ist.</translation>
    </message>
    <message>
        <source>Checkpoints wait on {agent}, which will try the bucket again. {cause} {hint}</source>
        <translation>Checkpoints warten auf {agent}, der den Bucket erneut versuchen wird. {cause} {hint}</translation>
    </message>
    <message>
        <source>{count} are listed. Those on servers are checked when they are resumed from, copied or downloaded.</source>
        <translation>{count} sind verzeichnet. Die auf Servern werden geprüft, wenn von ihnen fortgesetzt wird oder sie kopiert oder heruntergeladen werden.</translation>
    </message>
    <message>
        <source>{count} copies of code match their hashes.</source>
        <translation>{count} Kopien von Code passen zu ihren Hashes.</translation>
    </message>
    <message>
        <source>This is damaged: {what}.</source>
        <translation>Dies ist beschädigt: {what}.</translation>
    </message>
    <message>
        <source>A checkpoint of trial {trial} is damaged: {path} is missing or has changed. Put the file back, or give the checkpoint up: thresher checkpoint delete {uuid}</source>
        <translation>Ein Checkpoint von Trial {trial} ist beschädigt: {path} fehlt oder wurde verändert. Legen Sie die Datei zurück, oder geben Sie den Checkpoint auf: thresher checkpoint delete {uuid}</translation>
    </message>
    <message>
        <source>An output of trial {trial} is damaged: {path} is missing or has changed. Put the file back, or delete the trial&apos;s outputs.</source>
        <translation>Eine Ausgabe von Trial {trial} ist beschädigt: {path} fehlt oder wurde verändert. Legen Sie die Datei zurück, oder löschen Sie die Ausgaben des Trials.</translation>
    </message>
    <message>
        <source>The database is whole, and of format {format}.</source>
        <translation>Die Datenbank ist unversehrt und hat das Format {format}.</translation>
    </message>
    <message>
        <source>{count} checkpoints and sets of outputs on this machine match their hashes.</source>
        <translation>{count} Checkpoints und Sätze von Ausgaben auf diesem Rechner stimmen mit ihren Hashes überein.</translation>
    </message>
    <message>
        <source>{count} points can be read.</source>
        <translation>{count} Punkte sind lesbar.</translation>
    </message>
    <message>
        <source>{experiments} experiments and {trials} trials can be read.</source>
        <translation>{experiments} Experimente und {trials} Trials sind lesbar.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is damaged: {path} is missing, or has changed since it was saved.</source>
        <translation>Checkpoint {uuid} ist beschädigt: {path} fehlt oder wurde seit dem Speichern verändert.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} has been deleted. The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>Checkpoint {uuid} wurde gelöscht. Die Schlüssel checkpoint_storage.save_* bestimmen, welche erhalten bleiben.</translation>
    </message>
    <message>
        <source>steps_completed says where a trial resumes, and cannot be changed.</source>
        <translation>steps_completed gibt an, wo ein Trial fortgesetzt wird, und lässt sich nicht ändern.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} was given up when {agent} was removed. Its files may still be there, under checkpoints/ in the agent&apos;s folder.</source>
        <translation>Checkpoint {uuid} wurde aufgegeben, als {agent} entfernt wurde. Seine Dateien liegen vielleicht noch dort, unter checkpoints/ im Ordner des Agenten.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is pinned, or is a version in the model registry. Unpin it, or delete that version, first.</source>
        <translation>Checkpoint {uuid} ist angeheftet oder eine Version im Modellregister. Lösen Sie ihn zuerst oder löschen Sie diese Version.</translation>
    </message>
    <message>
        <source>Experiment {id} has not ended, and a trial of it starts from checkpoint {uuid}.</source>
        <translation>Experiment {id} ist nicht beendet, und einer seiner Trials startet von Checkpoint {uuid}.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is not on this machine.</source>
        <translation>Checkpoint {uuid} liegt nicht auf diesem Rechner.</translation>
    </message>
    <message>
        <source>The shared_fs folder cannot be used here, so checkpoints stay in the agent&apos;s own. {cause}</source>
        <translation>Der shared_fs-Ordner ist hier nicht nutzbar, daher bleiben die Checkpoints im Ordner des Agenten. {cause}</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is damaged.</source>
        <translation>Checkpoint {uuid} ist beschädigt.</translation>
    </message>
    <message>
        <source>A checkpoint cannot hold {path}: it is a link to a folder or to nothing, or a special file.</source>
        <translation>Ein Checkpoint kann {path} nicht enthalten: Es ist ein Link auf einen Ordner oder ins Leere oder eine Spezialdatei.</translation>
    </message>
    <message>
        <source>The workspace&apos;s record of checkpoint {uuid} is damaged. Its files stay where they are, in checkpoints/{uuid} in their server&apos;s folder or in the experiment&apos;s storage.</source>
        <translation>Der Eintrag des Arbeitsbereichs zu Checkpoint {uuid} ist beschädigt. Seine Dateien bleiben, wo sie sind: in checkpoints/{uuid} im Ordner ihres Servers oder im Speicher des Experiments.</translation>
    </message>
    <message>
        <source>The shared_fs folder {path} cannot be seen there. If it is gone for good: thresher checkpoint delete {uuid} --force</source>
        <translation>Der shared_fs-Ordner {path} ist dort nicht sichtbar. Falls er endgültig weg ist: thresher checkpoint delete {uuid} --force</translation>
    </message>
    <message>
        <source>There is no checkpoint {uuid}. Give the whole UUID, as `thresher checkpoint list` shows it.</source>
        <translation>Es gibt keinen Checkpoint {uuid}. Geben Sie die ganze UUID an, wie `thresher checkpoint list` sie zeigt.</translation>
    </message>
    <message>
        <source>The output could not be written.</source>
        <translation>Die Ausgabe konnte nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>Give either --csv or --json.</source>
        <translation>Geben Sie entweder --csv oder --json an.</translation>
    </message>
    <message>
        <source>{help}</source>
        <translation>{help}</translation>
    </message>
    <message>
        <source>Trial {id} has no metric {name}. {hint}</source>
        <translation>Trial {id} hat keine Metrik {name}. {hint}</translation>
    </message>
    <message>
        <source>{cause}. {hint}
See `{command} --help`.</source>
        <translation>{cause}. {hint}
Siehe `{command} --help`.</translation>
    </message>
    <message>
        <source>ASHA needs the length of a full trial: set searcher.max_length, as in {epochs: 20}, or time_metric with max_time.</source>
        <translation>ASHA braucht die Länge eines vollen Trials: Setzen Sie searcher.max_length, etwa auf {epochs: 20}, oder time_metric mit max_time.</translation>
    </message>
    <message>
        <source>{key} is &apos;{value}&apos;, but must be one of: {choices}. {hint}</source>
        <translation>{key} ist „{value}“, muss aber einer dieser Werte sein: {choices}. {hint}</translation>
    </message>
    <message>
        <source>environment.image has no effect: it should be an image&apos;s name, a SIF file&apos;s path, or a map of these under cpu and cuda.</source>
        <translation>environment.image hat keine Wirkung: Es sollte der Name eines Images, der Pfad einer SIF-Datei oder eine Map davon unter cpu und cuda sein.</translation>
    </message>
    <message>
        <source>This is not mounted. bind_mounts is a list of maps, each with an absolute host_path and a container_path.</source>
        <translation>Dies wird nicht eingebunden. bind_mounts ist eine Liste von Maps mit je einem absoluten host_path und einem container_path.</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not of the form a.b=value, where the value is YAML and may need quotes. {cause}</source>
        <translation>„{text}“ hat nicht die Form a.b=Wert; der Wert ist YAML und braucht eventuell Anführungszeichen. {cause}</translation>
    </message>
    <message>
        <source>environment.registry_auth has no effect without a username and a password, both as text.</source>
        <translation>environment.registry_auth hat keine Wirkung ohne username und password, beide als Text.</translation>
    </message>
    <message>
        <source>It belongs at the top level, not indented.</source>
        <translation>Er gehört auf die oberste Ebene, ohne Einrückung.</translation>
    </message>
    <message>
        <source>{key}.count has no effect, because only the grid searcher reads it.</source>
        <translation>{key}.count hat keine Wirkung, weil nur das Suchverfahren grid es liest.</translation>
    </message>
    <message>
        <source>{key} needs minval below maxval, but they are {low} and {high}. For one value, write just the value.</source>
        <translation>Bei {key} muss minval unter maxval liegen, die Werte sind aber {low} und {high}. Für einen einzigen Wert schreiben Sie nur diesen.</translation>
    </message>
    <message>
        <source>The {name} searcher is not supported. Use adaptive_asha, async_halving, random, grid or single.</source>
        <translation>Das Suchverfahren {name} wird nicht unterstützt. Verwenden Sie adaptive_asha, async_halving, random, grid oder single.</translation>
    </message>
    <message>
        <source>{key} needs a count under the grid searcher: the number of points on its axis.</source>
        <translation>{key} braucht beim Suchverfahren grid ein count: die Zahl der Punkte auf seiner Achse.</translation>
    </message>
    <message>
        <source>The grid has {points} points, and the limit is a million. Use fewer, or the random or adaptive_asha searcher.</source>
        <translation>Das Gitter hat {points} Punkte, die Grenze liegt bei einer Million. Verwenden Sie weniger oder das Suchverfahren random oder adaptive_asha.</translation>
    </message>
    <message>
        <source>{file}:{line}:{column}: {problem}</source>
        <translation>{file}:{line}:{column}: {problem}</translation>
    </message>
    <message>
        <source>--set: {problem}</source>
        <translation>--set: {problem}</translation>
    </message>
    <message>
        <source>{key} is an int, so minval and maxval must be whole numbers within ±2^53.</source>
        <translation>{key} ist ein int, daher müssen minval und maxval ganze Zahlen innerhalb von ±2^53 sein.</translation>
    </message>
    <message>
        <source>resources.max_slots is below the {slots} slots of one trial, so none could start.</source>
        <translation>resources.max_slots liegt unter den {slots} Slots eines Trials, daher könnte keiner starten.</translation>
    </message>
    <message>
        <source>{key} is required.</source>
        <translation>{key} ist erforderlich.</translation>
    </message>
    <message>
        <source>bind_mounts has no effect without environment.image. On the host, links puts a server&apos;s folder into the code&apos;s.</source>
        <translation>bind_mounts hat ohne environment.image keine Wirkung. Auf dem Host bringt links einen Ordner des Servers in den des Codes.</translation>
    </message>
    <message>
        <source>checkpoint_storage.bucket does not look like a bucket&apos;s name, which has only letters, digits, dots, hyphens and underscores. A server&apos;s address belongs in endpoint_url.</source>
        <translation>checkpoint_storage.bucket sieht nicht wie der Name eines Buckets aus, der nur Buchstaben, Ziffern, Punkte, Bindestriche und Unterstriche enthält. Die Adresse eines Servers gehört in endpoint_url.</translation>
    </message>
    <message>
        <source>{agent} still has {runs} runs, and {checkpoints} checkpoints or sets of outputs that are nowhere else, {kept} of them pinned or registered. Those of experiments in the trash count. Download what you need first. With --force they are given up: their files stay there, but Thresher no longer reaches them.</source>
        <translation>{agent} hat noch {runs} Läufe und {checkpoints} Checkpoints oder Ausgaben, die es sonst nirgends gibt; {kept} davon sind angeheftet oder registriert. Die von Experimenten im Papierkorb zählen mit. Laden Sie zuerst herunter, was Sie brauchen. Mit --force werden sie aufgegeben: Ihre Dateien bleiben dort, aber Thresher erreicht sie nicht mehr.</translation>
    </message>
    <message>
        <source>It has no such checkpoint.</source>
        <translation>Er hat keinen solchen Checkpoint.</translation>
    </message>
    <message>
        <source>The best trial, {trial}, has no stored checkpoint. For the files that it has written: thresher trial outputs {trial} -o DIR</source>
        <translation>Der beste Trial, {trial}, hat keinen gespeicherten Checkpoint. Die Dateien, die er geschrieben hat: thresher trial outputs {trial} -o DIR</translation>
    </message>
    <message>
        <source>The link {path} must be a path from the code&apos;s folder, such as data/ or ../data, at most three levels up.</source>
        <translation>Der Link {path} muss ein Pfad vom Ordner des Codes aus sein, etwa data/ oder ../data, höchstens drei Ebenen höher.</translation>
    </message>
    <message>
        <source>{type} has no effect without checkpoint_storage.bucket.</source>
        <translation>{type} hat ohne checkpoint_storage.bucket keine Wirkung.</translation>
    </message>
    <message>
        <source>shared_fs has no effect without a checkpoint_storage.host_path that begins with / or ~/.</source>
        <translation>shared_fs hat keine Wirkung ohne einen checkpoint_storage.host_path, der mit / oder ~/ beginnt.</translation>
    </message>
    <message>
        <source>{key} has no effect with this checkpoint_storage.type.</source>
        <translation>{key} hat bei diesem checkpoint_storage.type keine Wirkung.</translation>
    </message>
    <message>
        <source>{key} has no effect in Thresher.</source>
        <translation>{key} hat in Thresher keine Wirkung.</translation>
    </message>
    <message>
        <source>There is no hyperparameter &apos;{name}&apos;. {hint}</source>
        <translation>Es gibt keinen Hyperparameter „{name}“. {hint}</translation>
    </message>
    <message>
        <source>A config is a YAML map with at least the keys entrypoint and searcher.</source>
        <translation>Eine Konfiguration ist eine YAML-Map mit mindestens den Schlüsseln entrypoint und searcher.</translation>
    </message>
    <message>
        <source>Expected a map of hyperparameters to their values, and found {value}.</source>
        <translation>Erwartet war eine Zuordnung von Hyperparametern zu Werten, gefunden wurde {value}.</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be above {limit}.</source>
        <translation>{key} ist {value}, muss aber größer als {limit} sein.</translation>
    </message>
    <message>
        <source>{key} has no effect with {selected}.</source>
        <translation>{key} hat mit {selected} keine Wirkung.</translation>
    </message>
    <message>
        <source>{key} cannot be changed once an experiment exists. These can: {names}.</source>
        <translation>{key} lässt sich bei einem bestehenden Experiment nicht mehr ändern. Änderbar sind: {names}.</translation>
    </message>
    <message>
        <source>{name} = {value} lies outside of its range. It is tried all the same.</source>
        <translation>{name} = {value} liegt außerhalb seines Bereichs. Der Wert wird trotzdem probiert.</translation>
    </message>
    <message>
        <source>{key} has no effect, because {by} is set.</source>
        <translation>{key} hat keine Wirkung, weil {by} gesetzt ist.</translation>
    </message>
    <message>
        <source>checkpoint_storage.prefix must not lead out of the bucket with &apos;..&apos;.</source>
        <translation>checkpoint_storage.prefix darf nicht mit „..“ aus dem Bucket herausführen.</translation>
    </message>
    <message>
        <source>{lines}</source>
        <translation>{lines}</translation>
    </message>
    <message>
        <source>searcher.time_metric and searcher.max_time go together: set both.</source>
        <translation>searcher.time_metric und searcher.max_time gehören zusammen: Setzen Sie beide.</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be at most {limit}.</source>
        <translation>{key} ist {value}, darf aber höchstens {limit} sein.</translation>
    </message>
    <message>
        <source>{path} is larger than {limit}, which is too large for a config.</source>
        <translation>{path} ist größer als {limit} und damit zu groß für eine Konfiguration.</translation>
    </message>
    <message>
        <source>With these repeats there would be more than a million trials.</source>
        <translation>Mit diesen Wiederholungen wären es mehr als eine Million Trials.</translation>
    </message>
    <message>
        <source>Only the first {count} start points are tried, since that is max_trials.</source>
        <translation>Nur die ersten {count} Startpunkte werden probiert, denn das ist max_trials.</translation>
    </message>
    <message>
        <source>{key} is {value}, but must be at least {limit}.</source>
        <translation>{key} ist {value}, muss aber mindestens {limit} sein.</translation>
    </message>
    <message>
        <source>Unknown key {key}. {hint}</source>
        <translation>Unbekannter Schlüssel {key}. {hint}</translation>
    </message>
    <message>
        <source>Write variables as a list, with a line `- NAME=value` for each.</source>
        <translation>Schreiben Sie Variablen als Liste, mit je einer Zeile `- NAME=value`.</translation>
    </message>
    <message>
        <source>The condition of &apos;{name}&apos; goes round in a circle.</source>
        <translation>Die Bedingung von „{name}“ führt im Kreis.</translation>
    </message>
    <message>
        <source>&apos;when&apos; takes one hyperparameter with a value or a list of them, as in: optimizer: sgd</source>
        <translation>„when“ nimmt einen Hyperparameter mit einem Wert oder einer Liste von Werten, etwa: optimizer: sgd</translation>
    </message>
    <message>
        <source>No trial can meet this condition, so none gets &apos;{name}&apos;.</source>
        <translation>Kein Trial kann diese Bedingung erfüllen, also erhält keiner „{name}“.</translation>
    </message>
    <message>
        <source>A grid has no conditions. The searcher &apos;random&apos; with the sampler &apos;sobol&apos; tries each point of a finite space once.</source>
        <translation>Ein Gitter kennt keine Bedingungen. Der Searcher „random“ mit dem Sampler „sobol“ probiert jeden Punkt eines endlichen Raums einmal.</translation>
    </message>
    <message>
        <source>The entrypoint names &apos;{name}&apos;, which only some trials have. Let args_style pass it.</source>
        <translation>Der Entrypoint nennt „{name}“, das nur manche Trials haben. Lassen Sie es von args_style übergeben.</translation>
    </message>
    <message>
        <source>{key} must be {expected}, not {found}.</source>
        <translation>{key} muss {expected} sein, nicht {found}.</translation>
    </message>
    <message>
        <source>bind_mounts names {path}, which is not on this server.</source>
        <translation>bind_mounts nennt {path}, das es auf diesem Server nicht gibt.</translation>
    </message>
    <message>
        <source>{agent} has no Apptainer or Docker that can run {image}, so trials run on the host there, without bind_mounts.</source>
        <translation>{agent} hat kein Apptainer oder Docker, das {image} ausführen kann, daher laufen Trials dort auf dem Host, ohne bind_mounts.</translation>
    </message>
    <message>
        <source>The image {image} could not be pulled; the lines before this say why.</source>
        <translation>Das Image {image} konnte nicht geladen werden; die Zeilen davor sagen, warum.</translation>
    </message>
    <message>
        <source>This server&apos;s containers setting asks for {runtime}, which is missing, or cannot run this image for this user.</source>
        <translation>Die Einstellung containers dieses Servers verlangt {runtime}, das fehlt oder dieses Image für diesen Benutzer nicht ausführen kann.</translation>
    </message>
    <message>
        <source>The disk of {path} is full: {free} is left.</source>
        <translation>Der Datenträger von {path} ist voll: Frei sind noch {free}.</translation>
    </message>
    <message>
        <source>Nothing can be written to {path}: {cause}.</source>
        <translation>In {path} kann nichts geschrieben werden: {cause}.</translation>
    </message>
    <message>
        <source>The agent did not survive logout, so trials there end whenever this machine sleeps. That is usually systemd&apos;s KillUserProcesses. Turn on linger with `ssh {host} loginctl enable-linger`; if that is refused, ask the admin for it.</source>
        <translation>Der Agent hat das Abmelden nicht überstanden, daher enden Trials dort, sobald dieser Rechner in den Ruhezustand geht. Meist liegt das an KillUserProcesses von systemd. Schalten Sie Linger mit `ssh {host} loginctl enable-linger` ein; wird das verweigert, bitten Sie den Admin darum.</translation>
    </message>
    <message>
        <source>{free} is free in {path}.</source>
        <translation>In {path} sind {free} frei.</translation>
    </message>
    <message>
        <source>{cause} Make room, or set data_folder to another disk.</source>
        <translation>{cause} Schaffen Sie Platz oder legen Sie data_folder auf einen anderen Datenträger.</translation>
    </message>
    <message>
        <source>Only {free} is free in {path}. For large checkpoints, set data_folder to a larger disk.</source>
        <translation>In {path} sind nur {free} frei. Legen Sie data_folder für große Checkpoints auf einen größeren Datenträger.</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not work: {cause}. Ask the admin; after a driver update, the machine needs a reboot.</source>
        <translation>Der NVIDIA-Treiber funktioniert nicht: {cause}. Fragen Sie den Admin; nach einem Treiber-Update braucht der Rechner einen Neustart.</translation>
    </message>
    <message>
        <source>Looking at disk, driver, Python and torch…</source>
        <translation>Datenträger, Treiber, Python und torch werden geprüft…</translation>
    </message>
    <message>
        <source>Experiment {id} has no best trial to take files from.</source>
        <translation>Experiment {id} hat keinen besten Trial, von dem Dateien übernommen werden könnten.</translation>
    </message>
    <message>
        <source>Experiment {id} has left no checkpoint. Files that a script saves by itself are among its outputs: take after.outputs instead.</source>
        <translation>Experiment {id} hat keinen Checkpoint hinterlassen. Was ein Skript selbst speichert, gehört zu seinen Ausgaben: Nehmen Sie stattdessen after.outputs.</translation>
    </message>
    <message>
        <source>Experiment {id} has left no outputs.</source>
        <translation>Experiment {id} hat keine Ausgaben hinterlassen.</translation>
    </message>
    <message>
        <source>Experiment {id}, which comes before it, has not completed: its state is {state}.</source>
        <translation>Experiment {id}, das vorausgeht, wurde nicht abgeschlossen: Sein Zustand ist {state}.</translation>
    </message>
    <message>
        <source>The files of the experiment before it cannot be had. {cause}</source>
        <translation>Die Dateien des vorausgehenden Experiments sind nicht verfügbar. {cause}</translation>
    </message>
    <message>
        <source>Only the owner of experiment {id} may take its outputs.</source>
        <translation>Nur wem Experiment {id} gehört, darf dessen Ausgaben übernehmen.</translation>
    </message>
    <message>
        <source>It was not run. {cause}</source>
        <translation>Wurde nicht ausgeführt. {cause}</translation>
    </message>
    <message>
        <source>Experiment {other} comes after experiment {id}, and has not ended.</source>
        <translation>Experiment {other} folgt auf Experiment {id} und ist noch nicht beendet.</translation>
    </message>
    <message>
        <source>Copying uv, which takes {size}: {percent}%</source>
        <translation>uv wird kopiert, {size}: {percent} %</translation>
    </message>
    <message>
        <source>This Thresher was built without uv. Install uv on the server, where trials find it on the PATH.</source>
        <translation>Dieses Thresher wurde ohne uv gebaut. Installieren Sie uv auf dem Server, wo Trials es im PATH finden.</translation>
    </message>
    <message>
        <source>uv was not sent to {agent}. {cause}</source>
        <translation>uv wurde nicht an {agent} gesendet. {cause}</translation>
    </message>
    <message>
        <source>{key} takes two numbers above 0, as in [2, 5].</source>
        <translation>{key} braucht zwei Zahlen über 0, etwa [2, 5].</translation>
    </message>
    <message>
        <source>{key} takes a mean within the range and a deviation above 0, as in [0.5, 0.1].</source>
        <translation>{key} braucht einen Mittelwert im Bereich und eine Abweichung über 0, etwa [0.5, 0.1].</translation>
    </message>
    <message>
        <source>{key} takes one number for each value. None may be negative, and one must be above 0.</source>
        <translation>{key} braucht eine Zahl je Wert. Keine darf negativ sein, und eine muss über 0 liegen.</translation>
    </message>
    <message>
        <source>The placeholder {name} needs an experiment to take it from: give --after ID, or the key after.</source>
        <translation>Der Platzhalter {name} braucht ein Experiment als Quelle: Geben Sie --after ID oder den Schlüssel after an.</translation>
    </message>
    <message>
        <source>A search that cuts trials, learns from them or has a target needs a metric.</source>
        <translation>Eine Suche, die Trials abbricht, aus ihnen lernt oder ein Ziel hat, braucht eine Metrik.</translation>
    </message>
    <message>
        <source>args_style: optuna needs a function as the entrypoint, as in train:objective.</source>
        <translation>args_style: optuna braucht eine Funktion als entrypoint, etwa train:objective.</translation>
    </message>
    <message>
        <source>{key} cannot stand beside a step or another distribution, or on a grid.</source>
        <translation>{key} ist neben step, einer weiteren Verteilung oder in einem Gitter nicht möglich.</translation>
    </message>
    <message>
        <source>{first} and {second}</source>
        <translation>{first} und {second}</translation>
    </message>
    <message>
        <source>{name} ≥ {value}</source>
        <translation>{name} ≥ {value}</translation>
    </message>
    <message>
        <source>{name} ≤ {value}</source>
        <translation>{name} ≤ {value}</translation>
    </message>
    <message>
        <source>{name} {value}</source>
        <translation>{name} {value}</translation>
    </message>
    <message>
        <source>{count} out of memory</source>
        <translation>{count}-mal Speichermangel</translation>
    </message>
    <message>
        <source>{count} out of memory, all with {conditions}</source>
        <translation>{count}-mal Speichermangel, alle mit {conditions}</translation>
    </message>
    <message>
        <source>{count} crashed: {cause}</source>
        <translation>{count} abgestürzt: {cause}</translation>
    </message>
    <message>
        <source>{count} crashed, all with {conditions}: {cause}</source>
        <translation>{count} abgestürzt, alle mit {conditions}: {cause}</translation>
    </message>
    <message>
        <source>Still being restarted: {count}.</source>
        <translation>Noch im Neustart: {count}.</translation>
    </message>
    <message>
        <source>Trials with such values that did not crash: {count}.</source>
        <translation>Trials mit solchen Werten ohne Absturz: {count}.</translation>
    </message>
    <message>
        <source>Its cause is not known.</source>
        <translation>Die Ursache ist unbekannt.</translation>
    </message>
    <message>
        <source>The cluster would take a job with these settings.</source>
        <translation>Der Cluster würde einen Job mit diesen Einstellungen annehmen.</translation>
    </message>
    <message>
        <source>Connected to agent {build}.</source>
        <translation>Mit Agent {build} verbunden.</translation>
    </message>
    <message>
        <source>Logging out and in again, to see that the agent lives on…</source>
        <translation>Ab- und wieder anmelden, um zu prüfen, ob der Agent weiterläuft…</translation>
    </message>
    <message>
        <source>GPUs cannot be claimed against other users&apos; agents. {cause} Ask the folder&apos;s owner to run `chmod 1777` on it.</source>
        <translation>GPUs lassen sich nicht gegenüber den Agenten anderer Benutzer reservieren. {cause} Bitten Sie den Besitzer des Ordners, darauf `chmod 1777` auszuführen.</translation>
    </message>
    <message>
        <source>No NVIDIA GPU was found, so trials run on CPUs. If there should be one, see what `nvidia-smi` says there.</source>
        <translation>Es wurde keine NVIDIA-GPU gefunden, daher laufen Trials auf CPUs. Falls es eine geben sollte, prüfen Sie, was `nvidia-smi` dort meldet.</translation>
    </message>
    <message>
        <source>python3 does not start. Name an interpreter with the setting python, or mend the setting setup. {before} {cause}</source>
        <translation>python3 startet nicht. Nennen Sie mit der Einstellung python einen Interpreter oder korrigieren Sie die Einstellung setup. {before} {cause}</translation>
    </message>
    <message>
        <source>The second login failed, so it is not known whether the agent survives logout. {cause}</source>
        <translation>Die zweite Anmeldung ist fehlgeschlagen, daher ist unklar, ob der Agent das Abmelden übersteht. {cause}</translation>
    </message>
    <message>
        <source>torch cannot be imported: {cause}. Install it there, or choose its environment with the setting python or setup.</source>
        <translation>torch lässt sich nicht importieren: {cause}. Installieren Sie es dort oder wählen Sie seine Umgebung mit der Einstellung python oder setup.</translation>
    </message>
    <message>
        <source>Python {version}, at {path}, is older than 3.8. Choose another with the setting python or setup.</source>
        <translation>Python {version} unter {path} ist älter als 3.8. Wählen Sie ein anderes mit der Einstellung python oder setup.</translation>
    </message>
    <message>
        <source>Python {version}, at {path}.</source>
        <translation>Python {version}, unter {path}.</translation>
    </message>
    <message>
        <source>The agent survives logout.</source>
        <translation>Der Agent übersteht das Abmelden.</translation>
    </message>
    <message>
        <source>It gave no answer in 90 seconds.</source>
        <translation>In 90 Sekunden kam keine Antwort.</translation>
    </message>
    <message>
        <source>torch {torch}.</source>
        <translation>torch {torch}.</translation>
    </message>
    <message>
        <source>torch {torch} is built without CUDA, so it cannot use the GPUs. Install a CUDA build.</source>
        <translation>torch {torch} ist ohne CUDA gebaut und kann die GPUs daher nicht nutzen. Installieren Sie einen CUDA-Build.</translation>
    </message>
    <message>
        <source>torch {torch} sees no GPU. It is built for CUDA {cuda}; install a build that the driver supports, as `nvidia-smi` shows.</source>
        <translation>torch {torch} sieht keine GPU. Es ist für CUDA {cuda} gebaut; installieren Sie einen Build, den der Treiber laut `nvidia-smi` unterstützt.</translation>
    </message>
    <message>
        <source>The download was canceled. Starting it again continues it.</source>
        <translation>Der Download wurde abgebrochen. Ein erneuter Start setzt ihn fort.</translation>
    </message>
    <message>
        <source>The download needs {size}, and {path} has only {free} free.</source>
        <translation>Der Download braucht {size}, in {path} sind aber nur {free} frei.</translation>
    </message>
    <message>
        <source>{path} is not a folder.</source>
        <translation>{path} ist kein Ordner.</translation>
    </message>
    <message>
        <source>Another download is writing {path}.</source>
        <translation>Ein anderer Download schreibt gerade {path}.</translation>
    </message>
    <message>
        <source>{path} exists with other contents. Choose another folder, or allow overwriting (--overwrite).</source>
        <translation>{path} existiert mit anderem Inhalt. Wählen Sie einen anderen Ordner oder erlauben Sie das Überschreiben (--overwrite).</translation>
    </message>
    <message>
        <source>That change would leave the YAML broken, as when an alias loses its anchor. Make it in the text.</source>
        <translation>Diese Änderung würde das YAML ungültig machen, etwa weil ein Alias seinen Anker verliert. Nehmen Sie sie im Text vor.</translation>
    </message>
    <message>
        <source>{path} has been changed by another program since it was opened here. Overwrite it, or choose Reload in the menu above.</source>
        <translation>{path} wurde seit dem Öffnen von einem anderen Programm geändert. Überschreiben Sie die Datei, oder laden Sie sie über das Menü oben neu.</translation>
    </message>
    <message>
        <source>There is a key called &apos;{name}&apos; already.</source>
        <translation>Es gibt bereits einen Schlüssel namens „{name}“.</translation>
    </message>
    <message>
        <source>{path} is not text in UTF-8. Open a YAML config, a Python script or a folder.</source>
        <translation>{path} ist kein UTF-8-Text. Öffnen Sie eine YAML-Konfiguration, ein Python-Skript oder einen Ordner.</translation>
    </message>
    <message>
        <source>The entrypoint runs {script}, which .gitignore or .detignore keeps from the trials. Add the line `!{script}` to .detignore.</source>
        <translation>Der Entrypoint führt {script} aus, das .gitignore oder .detignore den Trials vorenthält. Ergänzen Sie in .detignore die Zeile `!{script}`.</translation>
    </message>
    <message>
        <source>The entrypoint runs {script}, which is not in {folder}. {hint}</source>
        <translation>Der Entrypoint führt {script} aus, das nicht in {folder} liegt. {hint}</translation>
    </message>
    <message>
        <source>The entrypoint is a command, so name the interpreter too: python3 {script}</source>
        <translation>Der Entrypoint ist ein Befehl, nennen Sie also auch den Interpreter: python3 {script}</translation>
    </message>
    <message>
        <source>A trial spans servers, but `torchrun --standalone` keeps to one, so its ranks will not meet. Leave that and --nproc-per-node out: torchrun is told both.</source>
        <translation>Ein Trial erstreckt sich über mehrere Server, aber `torchrun --standalone` bleibt auf einem, sodass seine Ranks nicht zusammenfinden. Lassen Sie das und --nproc-per-node weg: torchrun bekommt beides mitgeteilt.</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because {agent} is disabled.</source>
        <translation>Er soll speichern und sich beenden, weil {agent} deaktiviert ist.</translation>
    </message>
    <message>
        <source>It was asked to save and exit, so that experiment {id} gets its share.</source>
        <translation>Er soll speichern und sich beenden, damit Experiment {id} seinen Anteil bekommt.</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because max_slots is now {slots}.</source>
        <translation>Er soll speichern und sich beenden, weil max_slots jetzt {slots} ist.</translation>
    </message>
    <message>
        <source>It was asked to save and exit for experiment {id}, which is more urgent.</source>
        <translation>Er soll speichern und sich beenden, weil Experiment {id} dringender ist.</translation>
    </message>
    <message>
        <source>It was asked to save and leave {agent}: {cause}</source>
        <translation>Er soll speichern und {agent} verlassen: {cause}</translation>
    </message>
    <message>
        <source>Its budget of {hours} GPU hours is spent.</source>
        <translation>Sein Budget von {hours} GPU-Stunden ist verbraucht.</translation>
    </message>
    <message>
        <source>Its budget of {hours} hours is spent.</source>
        <translation>Sein Budget von {hours} Stunden ist verbraucht.</translation>
    </message>
    <message>
        <source>The record of experiment {id} in the workspace&apos;s database is damaged. Its trials, metrics, logs and checkpoints can still be read. For the rest, restore a backup.</source>
        <translation>Der Eintrag von Experiment {id} in der Datenbank des Arbeitsbereichs ist beschädigt. Seine Trials, Metriken, Logs und Checkpoints sind weiter lesbar. Für den Rest stellen Sie eine Sicherung wieder her.</translation>
    </message>
    <message>
        <source>The record of a run of trial {id} was damaged, so that run was given up.</source>
        <translation>Der Eintrag eines Laufs von Trial {id} war beschädigt, daher wurde dieser Lauf aufgegeben.</translation>
    </message>
    <message>
        <source>Experiment {id} is already {state}.</source>
        <translation>Experiment {id} hat bereits den Status {state}.</translation>
    </message>
    <message>
        <source>No trial succeeded. Trial {trial}: {cause}</source>
        <translation>Kein Trial war erfolgreich. Trial {trial}: {cause}</translation>
    </message>
    <message>
        <source>A checkpoint of trial {trial} is version {version} of the model &apos;{model}&apos;. Delete that version first.</source>
        <translation>Ein Checkpoint von Trial {trial} ist Version {version} des Modells &apos;{model}&apos;. Löschen Sie zuerst diese Version.</translation>
    </message>
    <message>
        <source>Trial {trial} has a pinned checkpoint, {uuid}. Unpin it first.</source>
        <translation>Trial {trial} hat einen angehefteten Checkpoint, {uuid}. Lösen Sie ihn zuerst.</translation>
    </message>
    <message>
        <source>The script does not complete searcher.operations(), so ASHA cannot cut weak trials. Loop over the operations, or set searcher.time_metric and max_time.</source>
        <translation>Das Skript schließt searcher.operations() nicht ab, daher kann ASHA schwache Trials nicht aussortieren. Iterieren Sie über die Operationen oder setzen Sie searcher.time_metric und max_time.</translation>
    </message>
    <message>
        <source>The search ended because the script refused all or nearly all of its hyperparameters as invalid. The trials&apos; logs say why.</source>
        <translation>Die Suche wurde beendet, weil das Skript alle oder fast alle Hyperparameter als ungültig abgelehnt hat. Die Logs der Trials nennen den Grund.</translation>
    </message>
    <message>
        <source>Its config has SECRET_REMOVED where a secret was. Fork it, and put in your own.</source>
        <translation>In der Konfiguration steht SECRET_REMOVED anstelle eines Geheimnisses. Forken Sie das Experiment, und tragen Sie Ihr eigenes ein.</translation>
    </message>
    <message>
        <source>An experiment needs a name.</source>
        <translation>Ein Experiment braucht einen Namen.</translation>
    </message>
    <message>
        <source>Experiment {id} is {state}. Cancel it, or wait for its end, first.</source>
        <translation>Experiment {id} hat den Status {state}. Brechen Sie es zuerst ab oder warten Sie sein Ende ab.</translation>
    </message>
    <message>
        <source>No trial has a finite {name}, so there is no best one.</source>
        <translation>Kein Trial hat einen endlichen Wert für {name}, daher gibt es keinen besten.</translation>
    </message>
    <message>
        <source>Experiment {id} was ranked by another metric or direction, so this one cannot learn from it.</source>
        <translation>Experiment {id} wurde nach einer anderen Metrik oder Richtung bewertet, daher kann dieses nicht daraus lernen.</translation>
    </message>
    <message>
        <source>The experiment is paused. To go on: thresher experiment resume {id}</source>
        <translation>Das Experiment ist pausiert. Zum Fortsetzen: thresher experiment resume {id}</translation>
    </message>
    <message>
        <source>The experiment has paused itself, because runs of {count} trials failed within a minute of their start. The last: {cause}</source>
        <translation>Das Experiment hat sich selbst pausiert, weil Läufe von {count} Trials binnen einer Minute nach ihrem Start fehlgeschlagen sind. Der letzte: {cause}</translation>
    </message>
    <message>
        <source>This is still pending on {agents}, which cannot be reached. Trials go on there until it can be. To give it up instead: thresher agent remove {agent} --force</source>
        <translation>Das steht auf {agents} noch aus, weil keine Verbindung besteht. Bis dahin laufen die Trials dort weiter. Um den Server stattdessen aufzugeben: thresher agent remove {agent} --force</translation>
    </message>
    <message>
        <source>Trial {trial} was promoted without a checkpoint, so it trains again from the start. Save one at the end of each operation, or set searcher.stop_once.</source>
        <translation>Trial {trial} wurde ohne Checkpoint befördert und trainiert daher wieder von vorn. Speichern Sie am Ende jeder Operation einen oder setzen Sie searcher.stop_once.</translation>
    </message>
    <message>
        <source>The space has only {count} different settings, so the search ends once it has tried each. &apos;repeats&apos; runs each with several seeds.</source>
        <translation>Der Raum hat nur {count} verschiedene Einstellungen, daher endet die Suche, wenn jede probiert ist. „repeats“ führt jede mit mehreren Seeds aus.</translation>
    </message>
    <message>
        <source>{count} of the trials failed. Trial {trial}: {cause}</source>
        <translation>Fehlgeschlagene Trials: {count}. Trial {trial}: {cause}</translation>
    </message>
    <message>
        <source>Trial {trial} has met the target with {value}.</source>
        <translation>Trial {trial} hat das Ziel mit {value} erreicht.</translation>
    </message>
    <message>
        <source>There is no experiment {id}.</source>
        <translation>Es gibt kein Experiment {id}.</translation>
    </message>
    <message>
        <source>Only the newest checkpoint of trial {trial} is kept, not its best, because none was saved at the step of a validation (saved at {saved}, validated at {validated}). Give both the same steps_completed.</source>
        <translation>Von Trial {trial} bleibt nur der neueste Checkpoint erhalten, nicht der beste, weil keiner beim Schritt einer Validierung gespeichert wurde (gespeichert bei {saved}, validiert bei {validated}). Geben Sie beiden dasselbe steps_completed.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid}, which its trials start from, is gone. Once the experiment is resumed, new trials start from nothing.</source>
        <translation>Checkpoint {uuid}, von dem seine Trials starten, ist nicht mehr da. Wird das Experiment fortgesetzt, beginnen neue Trials bei null.</translation>
    </message>
    <message>
        <source>Experiment {other} starts its trials from a checkpoint of experiment {id}, and has not ended.</source>
        <translation>Experiment {other} startet seine Trials von einem Checkpoint aus Experiment {id} und ist nicht beendet.</translation>
    </message>
    <message>
        <source>{path} could not be written. See that its folder exists, is yours to write in, and has room.</source>
        <translation>{path} konnte nicht geschrieben werden. Prüfen Sie, ob der Ordner existiert, für Sie beschreibbar ist und Platz hat.</translation>
    </message>
    <message>
        <source>{path}: {cause}.</source>
        <translation>{path}: {cause}.</translation>
    </message>
    <message>
        <source>The path {path} would leave its folder.</source>
        <translation>Der Pfad {path} würde aus seinem Ordner hinausführen.</translation>
    </message>
    <message>
        <source>{path} must be a folder that is yours alone, because Thresher&apos;s sockets are in it. Remove it, or have its owner do so.</source>
        <translation>{path} muss ein Ordner sein, der nur Ihnen gehört, weil die Sockets von Thresher darin liegen. Entfernen Sie ihn oder bitten Sie seinen Besitzer darum.</translation>
    </message>
    <message>
        <source>{path} became shorter while it was read.</source>
        <translation>{path} wurde während des Lesens kürzer.</translation>
    </message>
    <message>
        <source>This {what} has format {found}, from a newer Thresher; this one knows up to {known}. It was left untouched.</source>
        <translation>{what} hat das Format {found}, von einem neueren Thresher; dieser kennt Formate bis {known}. Es wurde nicht angetastet.</translation>
    </message>
    <message>
        <source>the text &apos;{value}&apos;</source>
        <translation>der Text „{value}“</translation>
    </message>
    <message>
        <source>{value}</source>
        <translation>{value}</translation>
    </message>
    <message>
        <source>{agent} did not come to the meeting of the trial&apos;s hosts, or left it.</source>
        <translation>{agent} ist nicht zum Rendezvous der Hosts des Trials erschienen oder hat es verlassen.</translation>
    </message>
    <message>
        <source>The setting interface is {name}, but the interfaces with an address are: {names}.</source>
        <translation>Die Einstellung interface ist {name}, die Schnittstellen mit einer Adresse sind aber: {names}.</translation>
    </message>
    <message>
        <source>{from} cannot reach {to} over TCP, at {addresses}. A trial that spans servers needs that on any port: choose the network with the setting interface, or have the firewall opened.</source>
        <translation>{from} erreicht {to} nicht über TCP unter {addresses}. Ein Trial über mehrere Server braucht das auf beliebigen Ports: Wählen Sie das Netz mit der Einstellung interface oder lassen Sie die Firewall öffnen.</translation>
    </message>
    <message>
        <source>{first} {second}</source>
        <translation>{first} {second}</translation>
    </message>
    <message>
        <source>It was canceled.</source>
        <translation>Der Vorgang wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Did you mean &apos;{name}&apos;?</source>
        <translation>Meinten Sie „{name}“?</translation>
    </message>
    <message>
        <source>{items}</source>
        <translation>{items}</translation>
    </message>
    <message>
        <source>Unexpected error: {cause}</source>
        <translation>Unerwarteter Fehler: {cause}</translation>
    </message>
    <message>
        <source>GPU {index} is held by another Thresher agent, of {user}.</source>
        <translation>GPU {index} ist von einem anderen Thresher-Agenten belegt, dem von {user}.</translation>
    </message>
    <message>
        <source>GPU {index} is left alone for {seconds} s after somebody else has used it.</source>
        <translation>GPU {index} bleibt {seconds} s ungenutzt, nachdem jemand anderes sie verwendet hat.</translation>
    </message>
    <message>
        <source>The setting leave_free keeps {count} of its GPUs idle.</source>
        <translation>Die Einstellung leave_free hält {count} seiner GPUs frei.</translation>
    </message>
    <message>
        <source>GPU {index} is not in the setting gpus.</source>
        <translation>GPU {index} steht nicht in der Einstellung gpus.</translation>
    </message>
    <message>
        <source>{user} has asked for GPU {index} back.</source>
        <translation>{user} hat GPU {index} zurückverlangt.</translation>
    </message>
    <message>
        <source>GPU {index} does not answer.</source>
        <translation>GPU {index} antwortet nicht.</translation>
    </message>
    <message>
        <source>GPU {index} is used by {user} ({program}, process {pid}).</source>
        <translation>GPU {index} wird von {user} verwendet ({program}, Prozess {pid}).</translation>
    </message>
    <message>
        <source>GPU {index} is used by a process that cannot be seen from here.</source>
        <translation>GPU {index} wird von einem Prozess verwendet, der von hier aus nicht sichtbar ist.</translation>
    </message>
    <message>
        <source>ssh has a question. Answer it in the window, or with `thresher agent connect {agent}`.</source>
        <translation>ssh hat eine Frage. Beantworten Sie sie im Fenster oder mit `thresher agent connect {agent}`.</translation>
    </message>
    <message>
        <source>It is barred from this experiment, because runs of {count} trials failed there within a minute of their start. `thresher experiment resume {id}` lifts the bar. The last: {cause}</source>
        <translation>Er ist für dieses Experiment gesperrt, weil dort Läufe von {count} Trials binnen einer Minute nach ihrem Start fehlgeschlagen sind. `thresher experiment resume {id}` hebt die Sperre auf. Der letzte: {cause}</translation>
    </message>
    <message>
        <source>The trial has just failed there, and tries another server first.</source>
        <translation>Der Trial ist dort gerade fehlgeschlagen und versucht es zuerst auf einem anderen Server.</translation>
    </message>
    <message>
        <source>links gives no folder there for {path}.</source>
        <translation>links nennt dort keinen Ordner für {path}.</translation>
    </message>
    <message>
        <source>It is {state}; `thresher agent enable {agent}` ends that.</source>
        <translation>Er hat den Status {state}; `thresher agent enable {agent}` hebt das auf.</translation>
    </message>
    <message>
        <source>It is offline. {cause}</source>
        <translation>Er ist offline. {cause}</translation>
    </message>
    <message>
        <source>It is kept free for a larger trial of experiment {id}.</source>
        <translation>Er wird für einen größeren Trial von Experiment {id} freigehalten.</translation>
    </message>
    <message>
        <source>{agent}: {state}</source>
        <translation>{agent}: {state}</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>Diese Datei oder diesen Ordner gibt es nicht.</translation>
    </message>
    <message>
        <source>Nothing is imported from {path}. {cause}</source>
        <translation>Aus {path} wird nichts importiert. {cause}</translation>
    </message>
    <message>
        <source>While importing: {text}</source>
        <translation>Beim Import: {text}</translation>
    </message>
    <message>
        <source>All {count} settings have the same result.</source>
        <translation>Alle {count} Einstellungen haben dasselbe Ergebnis.</translation>
    </message>
    <message>
        <source>From the results of {count} settings. Crashes do not count as results. {diverged}</source>
        <translation>Aus den Ergebnissen von {count} Einstellungen. Abstürze zählen nicht als Ergebnis. {diverged}</translation>
    </message>
    <message>
        <source>From the results of {count} settings, compared only at equal length ({lengths}). Crashes do not count as results. {diverged}</source>
        <translation>Aus den Ergebnissen von {count} Einstellungen, nur bei gleicher Länge verglichen ({lengths}). Abstürze zählen nicht als Ergebnis. {diverged}</translation>
    </message>
    <message>
        <source>Diverged, and counted as worst: {count}.</source>
        <translation>Divergiert und als schlechteste gewertet: {count}.</translation>
    </message>
    <message>
        <source>{name} matters most.</source>
        <translation>{name} zählt am meisten.</translation>
    </message>
    <message>
        <source>One of these matters most, but the results cannot tell them apart: {names}.</source>
        <translation>Einer von diesen zählt am meisten, doch die Ergebnisse trennen sie nicht: {names}.</translation>
    </message>
    <message>
        <source>The best values of {name} lie at the lower end of its range, {end}. Better ones may lie below it.</source>
        <translation>Die besten Werte von {name} liegen am unteren Ende des Bereichs, {end}. Darunter könnten bessere liegen.</translation>
    </message>
    <message>
        <source>The results depend on {name}.</source>
        <translation>Die Ergebnisse hängen von {name} ab.</translation>
    </message>
    <message>
        <source>The results cannot tell which hyperparameter matters most.</source>
        <translation>Die Ergebnisse zeigen nicht, welcher Hyperparameter am meisten zählt.</translation>
    </message>
    <message>
        <source>No hyperparameter varies in this experiment.</source>
        <translation>In diesem Experiment variiert kein Hyperparameter.</translation>
    </message>
    <message>
        <source>Length {early} ranks trials unlike length {late}: their rank correlation is {correlation}, over the {count} that reached both. Good trials may be cut too early; try fewer rungs.</source>
        <translation>Länge {early} ordnet die Trials anders als Länge {late}: Ihre Rangkorrelation ist {correlation}, über die {count}, die beide erreicht haben. Gute Trials werden womöglich zu früh gestoppt; versuchen Sie weniger Stufen.</translation>
    </message>
    <message>
        <source>Too little data: {count} settings have a result, and this takes {least}.</source>
        <translation>Zu wenige Daten: {count} Einstellungen haben ein Ergebnis, nötig sind {least}.</translation>
    </message>
    <message>
        <source>Too little data to trust this: the hyperparameters of these {count} settings hardly predict their results.</source>
        <translation>Zu wenige Daten, um dem zu trauen: Die Hyperparameter dieser {count} Einstellungen sagen ihre Ergebnisse kaum voraus.</translation>
    </message>
    <message>
        <source>The best values of {name} lie at the upper end of its range, {end}. Better ones may lie above it.</source>
        <translation>Die besten Werte von {name} liegen am oberen Ende des Bereichs, {end}. Darüber könnten bessere liegen.</translation>
    </message>
    <message>
        <source>Its code is not kept. {cause}</source>
        <translation>Der Code wird nicht aufbewahrt. {cause}</translation>
    </message>
    <message>
        <source>Give either a config, as in `thresher run search.yaml`, or a command, as in `thresher run -- python3 train.py`.</source>
        <translation>Geben Sie entweder eine Konfiguration an, etwa `thresher run search.yaml`, oder einen Befehl, etwa `thresher run -- python3 train.py`.</translation>
    </message>
    <message>
        <source>This workspace&apos;s master is on another machine, which cannot see this one. Do it there; or do it here with another --workspace, and move the result with `experiment export` and `experiment import`.</source>
        <translation>Der Master dieses Arbeitsbereichs läuft auf einem anderen Rechner und sieht diesen nicht. Führen Sie es dort aus, oder hier mit einem anderen --workspace, und übertragen Sie das Ergebnis mit `experiment export` und `experiment import`.</translation>
    </message>
    <message>
        <source>There is no command. Put it after two hyphens, as in: thresher run -- python3 train.py</source>
        <translation>Es fehlt der Befehl. Setzen Sie ihn hinter zwei Bindestriche, etwa: thresher run -- python3 train.py</translation>
    </message>
    <message>
        <source>Tracking a command needs a python3 on the PATH.</source>
        <translation>Zum Aufzeichnen eines Befehls muss python3 im PATH sein.</translation>
    </message>
    <message>
        <source>{size} of the journal of trial {trial} were damaged on the disk of {agent}. The metrics or log lines in them are lost, and all else is kept. Have that disk checked.</source>
        <translation>{size} des Journals von Trial {trial} waren auf der Platte von {agent} beschädigt. Die Metriken oder Logzeilen darin sind verloren, alles andere bleibt erhalten. Lassen Sie diese Platte prüfen.</translation>
    </message>
    <message>
        <source>A config may be at most {limit}.</source>
        <translation>Eine Konfiguration darf höchstens {limit} groß sein.</translation>
    </message>
    <message>
        <source>A run has reported more than {limit} media. Further ones are not kept.</source>
        <translation>Ein Lauf hat mehr als {limit} Medien gemeldet. Weitere werden nicht behalten.</translation>
    </message>
    <message>
        <source>The request takes {size}, and the limit is {limit}.</source>
        <translation>Die Anfrage umfasst {size}, die Grenze ist {limit}.</translation>
    </message>
    <message>
        <source>The metric &apos;{name}…&apos; is not stored: a name may have at most {limit} bytes.</source>
        <translation>Die Metrik &apos;{name}…&apos; wird nicht gespeichert: Ein Name darf höchstens {limit} Bytes haben.</translation>
    </message>
    <message>
        <source>The metric &apos;{name}&apos; and further new ones are not stored: a run may have at most {limit} names. Is a step or an id part of the name?</source>
        <translation>Die Metrik &apos;{name}&apos; und weitere neue werden nicht gespeichert: Ein Lauf darf höchstens {limit} Namen haben. Ist ein Schritt oder eine ID Teil des Namens?</translation>
    </message>
    <message>
        <source>The experiment&apos;s runs have had more than {limit} different sets of packages. Further ones are not recorded.</source>
        <translation>Die Läufe des Experiments hatten mehr als {limit} verschiedene Paketlisten. Weitere werden nicht festgehalten.</translation>
    </message>
    <message>
        <source>Maps and lists are nested more than {limit} deep.</source>
        <translation>Maps und Listen sind mehr als {limit} Ebenen tief verschachtelt.</translation>
    </message>
    <message>
        <source>&apos;{address}&apos; is not an address of the form tcp://host:port.</source>
        <translation>„{address}“ ist keine Adresse der Form tcp://host:port.</translation>
    </message>
    <message>
        <source>&apos;{key}&apos; is not a key, which is 64 hexadecimal digits.</source>
        <translation>„{key}“ ist kein Schlüssel; ein Schlüssel hat 64 Hexadezimalziffern.</translation>
    </message>
    <message>
        <source>Cannot listen on {address}: {cause}.</source>
        <translation>Lauschen auf {address} ist nicht möglich: {cause}.</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>Die Verbindung wurde geschlossen.</translation>
    </message>
    <message>
        <source>{path} does not hold a key, or a damaged one. Put back a copy of the file, or remove it to have a new key made, which the other side must then be given.</source>
        <translation>{path} enthält keinen oder einen beschädigten Schlüssel. Legen Sie eine Kopie der Datei zurück, oder entfernen Sie sie, damit ein neuer Schlüssel erzeugt wird, den dann die Gegenseite erhalten muss.</translation>
    </message>
    <message>
        <source>The handshake failed. Check that the key is this agent&apos;s, from `thresher-agentd --print-key`.</source>
        <translation>Der Handshake ist fehlgeschlagen. Prüfen Sie, ob es der Schlüssel dieses Agenten ist, aus `thresher-agentd --print-key`.</translation>
    </message>
    <message>
        <source>The agent does not accept this master&apos;s key. Start it with --allow and the key from `thresher key`.</source>
        <translation>Der Agent akzeptiert den Schlüssel dieses Masters nicht. Starten Sie ihn mit --allow und dem Schlüssel aus `thresher key`.</translation>
    </message>
    <message>
        <source>The other side speaks protocol {theirs}, and this side {ours}. Use the same release on both; `thresher shutdown` of the old release stops its programs.</source>
        <translation>Die Gegenseite spricht Protokoll {theirs}, diese Seite {ours}. Verwenden Sie auf beiden dieselbe Version; `thresher shutdown` der alten Version beendet deren Programme.</translation>
    </message>
    <message>
        <source>The agent does not answer.</source>
        <translation>Der Agent antwortet nicht.</translation>
    </message>
    <message>
        <source>The agent has taken another connection.</source>
        <translation>Der Agent hat eine andere Verbindung angenommen.</translation>
    </message>
    <message>
        <source>Nothing listens at its address.</source>
        <translation>Unter seiner Adresse lauscht nichts.</translation>
    </message>
    <message>
        <source>Output is missing here: its record in the workspace&apos;s database is damaged.</source>
        <translation>Hier fehlt Ausgabe: Ihr Eintrag in der Datenbank des Arbeitsbereichs ist beschädigt.</translation>
    </message>
    <message>
        <source>{size} of output is left out here, because it came too fast for log_limit_mb.</source>
        <translation>Hier fehlen {size} der Ausgabe, weil sie für log_limit_mb zu schnell kam.</translation>
    </message>
    <message>
        <source>Output is left out here: log_limit_mb keeps the start and the end of a log.</source>
        <translation>Hier fehlt Ausgabe: log_limit_mb behält den Anfang und das Ende eines Logs.</translation>
    </message>
    <message>
        <source>The connection to the master was lost.</source>
        <translation>Die Verbindung zum Master ist abgerissen.</translation>
    </message>
    <message>
        <source>The master does not answer. Its log is {log}.</source>
        <translation>Der Master antwortet nicht. Sein Log ist {log}.</translation>
    </message>
    <message>
        <source>The master was shut down. Experiment {id} goes on when one is started again.</source>
        <translation>Der Master wurde beendet. Experiment {id} läuft weiter, sobald wieder einer gestartet wird.</translation>
    </message>
    <message>
        <source>It does not answer.</source>
        <translation>Er antwortet nicht.</translation>
    </message>
    <message>
        <source>{cause}</source>
        <translation>{cause}</translation>
    </message>
    <message>
        <source>The master was shut down. Searches go on when it is started again.</source>
        <translation>Der Master wurde beendet. Die Suchen laufen weiter, sobald er wieder gestartet wird.</translation>
    </message>
    <message>
        <source>A name has from 1 to {limit} bytes.</source>
        <translation>Ein Name hat 1 bis {limit} Bytes.</translation>
    </message>
    <message>
        <source>Its file is cut short.</source>
        <translation>Die Datei ist abgeschnitten.</translation>
    </message>
    <message>
        <source>Further media of this run that are not kept go unmentioned.</source>
        <translation>Weitere nicht behaltene Medien dieses Laufs werden nicht mehr genannt.</translation>
    </message>
    <message>
        <source>Its file is missing.</source>
        <translation>Die Datei fehlt.</translation>
    </message>
    <message>
        <source>This desktop has no program that opens {path}.</source>
        <translation>Dieser Desktop hat kein Programm, das {path} öffnet.</translation>
    </message>
    <message>
        <source>{count} media could not be stored. {cause}</source>
        <translation>{count} Medien konnten nicht gespeichert werden. {cause}</translation>
    </message>
    <message>
        <source>The {kind} &apos;{name}&apos; of step {step} is not kept. {cause}</source>
        <translation>&apos;{name}&apos; ({kind}) aus Schritt {step} wird nicht behalten. {cause}</translation>
    </message>
    <message>
        <source>It takes {size}, and the limit is {limit}.</source>
        <translation>Die Größe beträgt {size}, die Grenze {limit}.</translation>
    </message>
    <message>
        <source>Trial {trial} has no media called &apos;{name}&apos;. {hint}</source>
        <translation>Trial {trial} hat keine Medien namens &apos;{name}&apos;. {hint}</translation>
    </message>
    <message>
        <source>Its bytes are in none of the formats that docs/media.md lists for that kind.</source>
        <translation>Der Inhalt hat keines der Formate, die docs/media.md für diese Art nennt.</translation>
    </message>
    <message>
        <source>The searcher&apos;s metric and its time_metric must come in the same report.</source>
        <translation>Die Metrik des Suchverfahrens und seine time_metric müssen in derselben Meldung kommen.</translation>
    </message>
    <message>
        <source>The script exited without reporting the validation metric &apos;{name}&apos;, which the searcher looks for. {hint}</source>
        <translation>Das Skript hat sich beendet, ohne die Validierungsmetrik „{name}“ zu melden, die das Suchverfahren erwartet. {hint}</translation>
    </message>
    <message>
        <source>Validation metrics are arriving, but not &apos;{name}&apos;, which the searcher needs. {hint}</source>
        <translation>Es kommen Validierungsmetriken an, aber nicht „{name}“, die das Suchverfahren braucht. {hint}</translation>
    </message>
    <message>
        <source>It is reported under {group}, but only validation metrics count.</source>
        <translation>Sie wird unter {group} gemeldet, es zählen aber nur Validierungsmetriken.</translation>
    </message>
    <message>
        <source>The script reports: {names}.</source>
        <translation>Das Skript meldet: {names}.</translation>
    </message>
    <message>
        <source>There is a model called &apos;{name}&apos; already.</source>
        <translation>Es gibt bereits ein Modell namens „{name}“.</translation>
    </message>
    <message>
        <source>A model needs a name.</source>
        <translation>Ein Modell braucht einen Namen.</translation>
    </message>
    <message>
        <source>The model &apos;{name}&apos; has no version {version}.</source>
        <translation>Das Modell „{name}“ hat keine Version {version}.</translation>
    </message>
    <message>
        <source>There is no model called &apos;{name}&apos;. {hint}</source>
        <translation>Es gibt kein Modell namens „{name}“. {hint}</translation>
    </message>
    <message>
        <source>The copy could not be unpacked: {cause}</source>
        <translation>Die Kopie konnte nicht entpackt werden: {cause}</translation>
    </message>
    <message>
        <source>The workspace was not moved to {address}, and stays here.
{cause}</source>
        <translation>Der Arbeitsbereich wurde nicht nach {address} verschoben und bleibt hier.
{cause}</translation>
    </message>
    <message>
        <source>Trials are running on this machine, and cannot move with the workspace. Pause their experiments first.</source>
        <translation>Auf diesem Rechner laufen Trials, die nicht mit dem Arbeitsbereich umziehen können. Pausieren Sie zuerst ihre Experimente.</translation>
    </message>
    <message>
        <source>{path} is in use there. Name an empty one with --remote-workspace.</source>
        <translation>{path} wird dort bereits verwendet. Nennen Sie mit --remote-workspace einen leeren Arbeitsbereich.</translation>
    </message>
    <message>
        <source>It does not reach {agent}. {cause}</source>
        <translation>Er erreicht {agent} nicht. {cause}</translation>
    </message>
    <message>
        <source>It has completed. {best} {cause}</source>
        <translation>Es ist abgeschlossen. {best} {cause}</translation>
    </message>
    <message>
        <source>It has failed. {cause}</source>
        <translation>Es ist fehlgeschlagen. {cause}</translation>
    </message>
    <message>
        <source>The master is away, and this is from {agent}. {text}</source>
        <translation>Der Master ist abwesend, und dies kommt von {agent}. {text}</translation>
    </message>
    <message>
        <source>It starts no more trials, because they keep failing. {cause}</source>
        <translation>Er startet keine Trials mehr, weil sie immer wieder fehlschlagen. {cause}</translation>
    </message>
    <message>
        <source>It has done its share of the search. {best}</source>
        <translation>Er hat seinen Anteil an der Suche erledigt. {best}</translation>
    </message>
    <message>
        <source>Trial {trial} seems to have stalled: it has reported no new step for over {seconds} s.</source>
        <translation>Trial {trial} scheint zu hängen: Er hat seit über {seconds} s keinen neuen Schritt gemeldet.</translation>
    </message>
    <message>
        <source>The webhook works.</source>
        <translation>Der Webhook funktioniert.</translation>
    </message>
    <message>
        <source>Thresher, experiment {id}, {name}: {text}</source>
        <translation>Thresher, Experiment {id}, {name}: {text}</translation>
    </message>
    <message>
        <source>{entrypoint} is an objective of Optuna&apos;s, and its code does not say for sure which way is better. Set searcher.smaller_is_better to true or false.</source>
        <translation>{entrypoint} ist eine Zielfunktion von Optuna, und ihr Code sagt nicht eindeutig, welche Richtung besser ist. Setzen Sie searcher.smaller_is_better auf true oder false.</translation>
    </message>
    <message>
        <source>{path} is there already. Choose another name, or replace a file with --overwrite.</source>
        <translation>{path} gibt es schon. Wählen Sie einen anderen Namen, oder ersetzen Sie eine Datei mit --overwrite.</translation>
    </message>
    <message>
        <source>Its export has left out the files that hold secrets: {paths}. To run it, bring your own.</source>
        <translation>Beim Export wurden die Dateien mit Geheimnissen weggelassen: {paths}. Zum Ausführen brauchen Sie eigene.</translation>
    </message>
    <message>
        <source>It is not a backup from `thresher workspace backup`, or not all of one.</source>
        <translation>Es ist keine Sicherung von `thresher workspace backup`, oder keine vollständige.</translation>
    </message>
    <message>
        <source>It is not a file from `thresher experiment export`, or not all of one.</source>
        <translation>Es ist keine Datei von `thresher experiment export`, oder keine vollständige.</translation>
    </message>
    <message>
        <source>There is no file {path}.</source>
        <translation>Es gibt keine Datei {path}.</translation>
    </message>
    <message>
        <source>{path} cannot be used, and nothing was changed. {cause}</source>
        <translation>{path} ist nicht verwendbar, und nichts wurde geändert. {cause}</translation>
    </message>
    <message>
        <source>It had not ended when it was exported.</source>
        <translation>Es war beim Export noch nicht beendet.</translation>
    </message>
    <message>
        <source>That key is already the key of {name}.</source>
        <translation>Dieser Schlüssel ist bereits der von {name}.</translation>
    </message>
    <message>
        <source>A person needs a name.</source>
        <translation>Eine Person braucht einen Namen.</translation>
    </message>
    <message>
        <source>Only an admin of this master may do that.</source>
        <translation>Das darf nur ein Admin dieses Masters.</translation>
    </message>
    <message>
        <source>It belongs to {owner}. Only they or an admin may change it.</source>
        <translation>Es gehört {owner}. Nur diese Person oder ein Admin darf es ändern.</translation>
    </message>
    <message>
        <source>It belongs to {owner}, and holds secrets. An export of the experiment has its code without them.</source>
        <translation>Es gehört {owner} und enthält Geheimnisse. Ein Export des Experiments enthält den Code ohne sie.</translation>
    </message>
    <message>
        <source>It belongs to an admin, and holds secrets. An export of the experiment has its code without them.</source>
        <translation>Es gehört einem Admin und enthält Geheimnisse. Ein Export des Experiments enthält den Code ohne sie.</translation>
    </message>
    <message>
        <source>Everybody&apos;s code runs as the agents&apos; Unix user. So whoever may attach can read and change all that this user can, the others&apos; files and secrets included.</source>
        <translation>Der Code aller läuft als Unix-Benutzer der Agenten. Wer sich verbinden darf, kann also alles lesen und ändern, was dieser Benutzer kann, auch die Dateien und Geheimnisse der anderen.</translation>
    </message>
    <message>
        <source>Nobody here is called &apos;{name}&apos;.</source>
        <translation>Hier heißt niemand &apos;{name}&apos;.</translation>
    </message>
    <message>
        <source>Bracket {number}: rungs at {rungs} {unit}, reached by about {reaching} trials.</source>
        <translation>Bracket {number}: Stufen bei {rungs} {unit}, erreicht von etwa {reaching} Trials.</translation>
    </message>
    <message>
        <source>About {budget} {unit} in all: {percent}% of the {full} that training every trial in full would take.</source>
        <translation>Insgesamt etwa {budget} {unit}: {percent} % der {full}, die das volle Training aller Trials bräuchte.</translation>
    </message>
    <message>
        <source>Trials: {trials}, each trained for {length} {unit}.</source>
        <translation>Trials: {trials}, jeder wird {length} {unit} lang trainiert.</translation>
    </message>
    <message>
        <source>ASHA with pause-and-promote: {trials} trials of up to {length} {unit}.</source>
        <translation>ASHA mit Pausieren und Befördern: {trials} Trials mit bis zu {length} {unit}.</translation>
    </message>
    <message>
        <source>ASHA with stopping: {trials} trials of up to {length} {unit}.</source>
        <translation>ASHA mit Stoppen: {trials} Trials mit bis zu {length} {unit}.</translation>
    </message>
    <message>
        <source>Trials: {trials}, each run until its script exits.</source>
        <translation>Trials: {trials}, jeder läuft, bis sein Skript endet.</translation>
    </message>
    <message>
        <source>units</source>
        <translation>Einheiten</translation>
    </message>
    <message>
        <source>Every agent has a label, and takes only experiments that ask for it. Set resources.agent_label.</source>
        <translation>Jeder Agent hat ein Label und nimmt nur Experimente an, die es verlangen. Setzen Sie resources.agent_label.</translation>
    </message>
    <message>
        <source>Waiting for {agent}, which holds its checkpoint and is offline.</source>
        <translation>Wartet auf {agent}; dieser Server hat seinen Checkpoint und ist offline.</translation>
    </message>
    <message>
        <source>Waiting: max_concurrent_trials is {trials}.</source>
        <translation>Wartet: max_concurrent_trials ist {trials}.</translation>
    </message>
    <message>
        <source>Waiting: max_slots is {slots}.</source>
        <translation>Wartet: max_slots ist {slots}.</translation>
    </message>
    <message>
        <source>Waiting for an agent to connect.</source>
        <translation>Wartet darauf, dass sich ein Agent verbindet.</translation>
    </message>
    <message>
        <source>No agent has the label &apos;{label}&apos;. Give it to one with `thresher agent set NAME label={label}`.</source>
        <translation>Kein Agent hat das Label „{label}“. Vergeben Sie es mit `thresher agent set NAME label={label}`.</translation>
    </message>
    <message>
        <source>links gives no folder for {path} on an agent that could run this. Name one as `thresher agent list` does, or give a default.</source>
        <translation>links nennt auf keinem geeigneten Agenten einen Ordner für {path}. Nennen Sie einen Agenten wie in `thresher agent list` oder geben Sie einen Standard (default) an.</translation>
    </message>
    <message>
        <source>Waiting for a free slot. {hosts}</source>
        <translation>Wartet auf einen freien Slot. {hosts}</translation>
    </message>
    <message>
        <source>Waiting for a slot on {agent}, which is quicker than copying its checkpoint from there.</source>
        <translation>Wartet auf einen Slot auf {agent}; das geht schneller, als seinen Checkpoint von dort zu kopieren.</translation>
    </message>
    <message>
        <source>Waiting for other trials to save and make room for it.</source>
        <translation>Wartet darauf, dass andere Trials speichern und Platz machen.</translation>
    </message>
    <message>
        <source>Waiting for a free slot.</source>
        <translation>Wartet auf einen freien Slot.</translation>
    </message>
    <message>
        <source>A trial needs {slots} slots, and the largest agent has {largest}. It cannot start until one has enough.</source>
        <translation>Ein Trial braucht {slots} Slots, und der größte Agent hat {largest}. Er kann erst starten, wenn einer genug hat.</translation>
    </message>
    <message>
        <source>A trial needs {slots} slots, and the servers together can give it {largest}. It cannot start until there are enough.</source>
        <translation>Ein Trial braucht {slots} Slots, und alle Server zusammen können ihm {largest} geben. Er kann erst starten, wenn es genug gibt.</translation>
    </message>
    <message>
        <source>It is left to {agent}, which cannot be reached and may be running it.</source>
        <translation>Er bleibt {agent} überlassen, der nicht erreichbar ist und ihn vielleicht ausführt.</translation>
    </message>
    <message>
        <source>{count} checkpoints of the backup are no longer on {agent}.</source>
        <translation>{count} Checkpoints der Sicherung liegen nicht mehr auf {agent}.</translation>
    </message>
    <message>
        <source>{path} has a database already. With --force it is set aside, and the backup takes its place.</source>
        <translation>{path} hat bereits eine Datenbank. Mit --force wird sie beiseitegelegt, und die Sicherung tritt an ihre Stelle.</translation>
    </message>
    <message>
        <source>It is paused because the workspace was restored. Resume it once all of its servers have connected.</source>
        <translation>Es ist pausiert, weil der Arbeitsbereich wiederhergestellt wurde. Setzen Sie es fort, sobald alle seine Server verbunden sind.</translation>
    </message>
    <message>
        <source>{count} checkpoints on {agent} belong to no trial of the backup. They stay in {path}/checkpoints.</source>
        <translation>{count} Checkpoints auf {agent} gehören zu keinem Trial der Sicherung. Sie bleiben in {path}/checkpoints.</translation>
    </message>
    <message>
        <source>Its job reached the time limit before it had saved a checkpoint. Have it save when asked, or raise the cluster&apos;s time_limit.</source>
        <translation>Sein Job hat das Zeitlimit erreicht, bevor ein Checkpoint gespeichert war. Lassen Sie ihn auf Anfrage speichern oder erhöhen Sie time_limit des Clusters.</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; in batch_args is not of the form --name or --name=value.</source>
        <translation>„{text}“ in batch_args hat nicht die Form --name oder --name=value.</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not a time limit of a minute or more. Write minutes, hours:minutes:seconds or days-hours.</source>
        <translation>„{text}“ ist kein Zeitlimit von mindestens einer Minute. Schreiben Sie Minuten, Stunden:Minuten:Sekunden oder Tage-Stunden.</translation>
    </message>
    <message>
        <source>A cluster is added by its login node&apos;s ssh name: thresher agent add HOST --slurm</source>
        <translation>Ein Cluster wird mit dem ssh-Namen seines Login-Knotens hinzugefügt: thresher agent add HOST --slurm</translation>
    </message>
    <message>
        <source>{key} is a setting of clusters. Add the login node with --slurm, or set batch=slurm.</source>
        <translation>{key} ist eine Einstellung für Cluster. Fügen Sie den Login-Knoten mit --slurm hinzu oder setzen Sie batch=slurm.</translation>
    </message>
    <message>
        <source>save_seconds must be less than time_limit.</source>
        <translation>save_seconds muss kleiner sein als time_limit.</translation>
    </message>
    <message>
        <source>Trial {id} has no value for {name}, which was added later, so its setting cannot be run again here.</source>
        <translation>Trial {id} hat keinen Wert für {name}, das später hinzukam, daher lässt sich seine Einstellung hier nicht erneut ausführen.</translation>
    </message>
    <message>
        <source>The search itself goes on only when it is told to: thresher experiment continue {id}</source>
        <translation>Die Suche selbst läuft erst auf Anweisung weiter: thresher experiment continue {id}</translation>
    </message>
    <message>
        <source>{name} needs a whole number, not &apos;{value}&apos;.</source>
        <translation>{name} braucht eine ganze Zahl, nicht „{value}“.</translation>
    </message>
    <message>
        <source>It saved a checkpoint at {place}: {files} ({size}).</source>
        <translation>Es hat bei {place} einen Checkpoint gespeichert: {files} ({size}).</translation>
    </message>
    <message>
        <source>{name} sounds better when it is smaller, but smaller_is_better is false. The search would keep the worst trials.</source>
        <translation>{name} klingt, als sei kleiner besser, aber smaller_is_better ist false. Die Suche würde die schlechtesten Trials behalten.</translation>
    </message>
    <message>
        <source>{name} sounds better when it is larger, but smaller_is_better is true. The search would keep the worst trials.</source>
        <translation>{name} klingt, als sei größer besser, aber smaller_is_better ist true. Die Suche würde die schlechtesten Trials behalten.</translation>
    </message>
    <message>
        <source>The searcher&apos;s metric {name} was {value} at {place}.</source>
        <translation>Die Metrik {name} des Suchverfahrens war {value} bei {place}.</translation>
    </message>
    <message>
        <source>It resumed from the checkpoint of {place}, and went on at {next}.</source>
        <translation>Es hat den Checkpoint von {place} geladen und bei {next} weitergemacht.</translation>
    </message>
    <message>
        <source>It started again from the checkpoint of {place}, and exited with nothing left to report.</source>
        <translation>Es ist vom Checkpoint von {place} neu gestartet und hat sich beendet, da nichts mehr zu melden war.</translation>
    </message>
    <message>
        <source>Resuming from the checkpoint: {place}.</source>
        <translation>Fortsetzen vom Checkpoint: {place}.</translation>
    </message>
    <message>
        <source>It was given the checkpoint of {place}, but began again at {next}. Load info.latest_checkpoint at its start.</source>
        <translation>Es bekam den Checkpoint von {place}, begann aber wieder bei {next}. Laden Sie beim Start info.latest_checkpoint.</translation>
    </message>
    <message>
        <source>Training until the first validation and checkpoint: {place}.</source>
        <translation>Training bis zur ersten Validierung und zum ersten Checkpoint: {place}.</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is none of ended, failed and stalled.</source>
        <translation>„{name}“ ist keines von ended, failed und stalled.</translation>
    </message>
    <message>
        <source>A webhook&apos;s URL begins with http:// or https://, and has no spaces.</source>
        <translation>Die URL eines Webhooks beginnt mit http:// oder https:// und hat keine Leerzeichen.</translation>
    </message>
    <message>
        <source>The webhook was not told. {cause}</source>
        <translation>Der Webhook wurde nicht benachrichtigt. {cause}</translation>
    </message>
    <message>
        <source>No webhook is set. To set one: thresher webhook set URL</source>
        <translation>Es ist kein Webhook gesetzt. So setzen Sie einen: thresher webhook set URL</translation>
    </message>
    <message>
        <source>The validation metric that ranks trials. With `&quot;&quot;`, they are only recorded.</source>
        <translation>Die Validierungsmetrik, nach der Trials geordnet werden. Mit `&quot;&quot;` werden sie nur aufgezeichnet.</translation>
    </message>
    <message>
        <source>Which way the metric ranks. Without it, the metric&apos;s name decides, and else smaller is better.</source>
        <translation>In welche Richtung die Metrik zählt. Ohne Angabe entscheidet ihr Name, und sonst ist kleiner besser.</translation>
    </message>
    <message>
        <source>What ranks a trial: its best validation, its last, or the mean of its recent ones. `auto` is `best`, but `mean` for a noisy metric.</source>
        <translation>Wonach ein Trial eingestuft wird: nach seiner besten Validierung, seiner letzten oder dem Mittel der jüngsten. `auto` ist `best`, bei einer verrauschten Metrik aber `mean`.</translation>
    </message>
    <message>
        <source>How hyperparameters are drawn. `auto` picks a model, which learns from the results so far.</source>
        <translation>Wie Hyperparameter gezogen werden. `auto` wählt ein Modell, das aus den bisherigen Ergebnissen lernt.</translation>
    </message>
    <message>
        <source>The first trials&apos; hyperparameters, a map for each. Those that it leaves out are drawn.</source>
        <translation>Die Hyperparameter der ersten Trials, je eine Zuordnung. Was fehlt, wird gezogen.</translation>
    </message>
    <message>
        <source>Earlier experiments. Their best settings go first, and a model learns from all of their trials.</source>
        <translation>Frühere Experimente. Ihre besten Einstellungen kommen zuerst, und ein Modell lernt aus all ihren Trials.</translation>
    </message>
    <message>
        <source>Run each setting with this many seeds, and rank it by their mean.</source>
        <translation>Jede Einstellung mit so vielen Seeds ausführen und nach deren Mittel bewerten.</translation>
    </message>
    <message>
        <source>End the search after so many hours, not counting pauses.</source>
        <translation>Die Suche nach so vielen Stunden beenden, Pausen nicht gezählt.</translation>
    </message>
    <message>
        <source>End the search once its runs have held slots for so many hours in all.</source>
        <translation>Die Suche beenden, wenn ihre Läufe insgesamt so viele Stunden Slots belegt haben.</translation>
    </message>
    <message>
        <source>End the search once a trial&apos;s metric is this good.</source>
        <translation>Die Suche beenden, sobald die Metrik eines Trials so gut ist.</translation>
    </message>
    <message>
        <source>`shared_fs` keeps checkpoints under `host_path`, and `s3` or `gcs` in `bucket`. Otherwise they stay in each agent&apos;s folder.</source>
        <translation>`shared_fs` legt Checkpoints unter `host_path` ab, `s3` oder `gcs` in `bucket`. Sonst bleiben sie im Ordner des jeweiligen Agenten.</translation>
    </message>
    <message>
        <source>Each server builds a Python environment from this `uv.lock`, `pyproject.toml` or requirements file. `auto` finds it.</source>
        <translation>Jeder Server richtet aus dieser `uv.lock`, `pyproject.toml` oder Anforderungsdatei eine Python-Umgebung ein. `auto` findet sie.</translation>
    </message>
    <message>
        <source>The upper end, which is only drawn by `int` or with a `step`; for `log`, its exponent.</source>
        <translation>Das obere Ende, das nur `int` oder ein Bereich mit `step` zieht; bei `log` sein Exponent.</translation>
    </message>
    <message>
        <source>Draw on a log scale. Both ends must be above 0.</source>
        <translation>Auf logarithmischer Skala ziehen. Beide Enden müssen über 0 liegen.</translation>
    </message>
    <message>
        <source>Only `minval` and the values that lie whole steps above it.</source>
        <translation>Nur `minval` und die Werte, die ganze Schritte darüber liegen.</translation>
    </message>
    <message>
        <source>The odds of each of `vals` in random draws.</source>
        <translation>Die Gewichte der Werte in `vals` bei zufälligen Ziehungen.</translation>
    </message>
    <message>
        <source>A mean and a deviation: draw from that normal distribution, within the ends. On a log scale, they are those of the natural logarithm.</source>
        <translation>Mittelwert und Abweichung: aus dieser Normalverteilung ziehen, innerhalb der Grenzen. Auf einer logarithmischen Skala gelten sie für den natürlichen Logarithmus.</translation>
    </message>
    <message>
        <source>Two shapes: draw from that beta distribution, stretched between the ends.</source>
        <translation>Zwei Formparameter: aus dieser Betaverteilung ziehen, gestreckt zwischen den Grenzen.</translation>
    </message>
    <message>
        <source>Round each draw to a multiple of this. A whole number gives whole numbers.</source>
        <translation>Jede Ziehung auf ein Vielfaches hiervon runden. Eine ganze Zahl ergibt ganze Zahlen.</translation>
    </message>
    <message>
        <source>Evenly spaced points. `grid` needs it or a `step`; other searchers draw freely.</source>
        <translation>Gleichmäßig verteilte Punkte. `grid` braucht dies oder `step`; andere Suchverfahren ziehen frei.</translation>
    </message>
    <message>
        <source>What runs a config&apos;s `environment.image`. By default Apptainer, or else Docker, or else the host.</source>
        <translation>Was `environment.image` einer Konfiguration ausführt. Standardmäßig Apptainer, sonst Docker, sonst der Host.</translation>
    </message>
    <message>
        <source>The server is the login node of such a cluster, and trials run in its jobs.</source>
        <translation>Der Server ist der Login-Knoten eines solchen Clusters, und Trials laufen in dessen Jobs.</translation>
    </message>
    <message>
        <source>Where jobs are submitted.</source>
        <translation>Wohin Jobs eingereicht werden.</translation>
    </message>
    <message>
        <source>What jobs are charged to.</source>
        <translation>Worauf Jobs gebucht werden.</translation>
    </message>
    <message>
        <source>Of each job, as in `90`, `12:00:00` or `2-00`. By default 4 hours.</source>
        <translation>Je Job, etwa `90`, `12:00:00` oder `2-00`. Standardmäßig 4 Stunden.</translation>
    </message>
    <message>
        <source>The most jobs at a time. By default 4.</source>
        <translation>Die meisten Jobs zugleich. Standardmäßig 4.</translation>
    </message>
    <message>
        <source>The nodes of each job, which one trial may span. By default 1.</source>
        <translation>Die Knoten je Job, über die sich ein Trial erstrecken darf. Standardmäßig 1.</translation>
    </message>
    <message>
        <source>The GPUs on each of a job&apos;s nodes. By default 1; with 0, each core is a slot.</source>
        <translation>Die GPUs auf jedem Knoten eines Jobs. Standardmäßig 1; bei 0 ist jeder Kern ein Slot.</translation>
    </message>
    <message>
        <source>The kind of GPU, as the cluster names it.</source>
        <translation>Die Art der GPU, wie der Cluster sie nennt.</translation>
    </message>
    <message>
        <source>The cores on each of a job&apos;s nodes. By default 4 for each GPU.</source>
        <translation>Die Kerne auf jedem Knoten eines Jobs. Standardmäßig 4 je GPU.</translation>
    </message>
    <message>
        <source>The memory on each of a job&apos;s nodes, as in `64G`.</source>
        <translation>Der Speicher auf jedem Knoten eines Jobs, etwa `64G`.</translation>
    </message>
    <message>
        <source>Further options for `sbatch`, as in `--qos=long --constraint=a100`.</source>
        <translation>Weitere Optionen für `sbatch`, etwa `--qos=long --constraint=a100`.</translation>
    </message>
    <message>
        <source>So long before a job&apos;s time limit, its trials are asked to save. By default 300.</source>
        <translation>So lange vor dem Zeitlimit eines Jobs werden seine Trials gebeten zu speichern. Standardmäßig 300.</translation>
    </message>
    <message>
        <source>A job that has had nothing to run for so long ends. By default 60.</source>
        <translation>Ein Job, der so lange nichts auszuführen hatte, endet. Standardmäßig 60.</translation>
    </message>
    <message>
        <source>Waiting for {agents} to connect, which carries the search on alone. Only if it is gone for good, give it up: thresher agent remove {agent} --force</source>
        <translation>Warten auf die Verbindung zu {agents}; die Suche läuft dort allein weiter. Nur wenn der Server endgültig fort ist, geben Sie ihn auf: thresher agent remove {agent} --force</translation>
    </message>
    <message>
        <source>The script&apos;s parser has {name} = {parsed}, but {drawn} was drawn. Give the value as the script takes it, with a placeholder in the entrypoint or another args_style.</source>
        <translation>Der Parser des Skripts hat {name} = {parsed}, gezogen wurde aber {drawn}. Übergeben Sie den Wert so, wie das Skript ihn annimmt: mit einem Platzhalter im entrypoint oder einem anderen args_style.</translation>
    </message>
    <message>
        <source>The hyperparameter {name} is searched, but has no way into the script. It needs a placeholder in the entrypoint or an args_style, and a script that reads its arguments.</source>
        <translation>Der Hyperparameter {name} wird gesucht, gelangt aber nicht in das Skript. Er braucht einen Platzhalter im entrypoint oder einen args_style, und ein Skript, das seine Argumente liest.</translation>
    </message>
    <message>
        <source>The script has no option {name}, so the value that was drawn for it would not be used. {hint}</source>
        <translation>Das Skript hat keine Option {name}; der dafür gezogene Wert bliebe ungenutzt. {hint}</translation>
    </message>
    <message>
        <source>{key} lacks a space after a colon. {hint}</source>
        <translation>Bei {key} fehlt ein Leerzeichen nach einem Doppelpunkt. {hint}</translation>
    </message>
    <message>
        <source>{key} is a list, which each trial gets whole, so this search has nothing to vary. To try its values, write {spelling}. To pass the list, write {constant}.</source>
        <translation>{key} ist eine Liste, die jeder Trial ganz erhält; diese Suche hat also nichts zu variieren. Um ihre Werte zu probieren, schreiben Sie {spelling}. Um die Liste zu übergeben, schreiben Sie {constant}.</translation>
    </message>
    <message>
        <source>The ends of a log range are exponents, so {key} runs from {low} to {high}. To give the real ends, write type: loguniform, with no base.</source>
        <translation>Die Enden eines log-Bereichs sind Exponenten, daher reicht {key} von {low} bis {high}. Für die wirklichen Enden schreiben Sie type: loguniform, ohne base.</translation>
    </message>
    <message>
        <source>The ends of a log range are exponents. If those of {key} are real values, write type: loguniform.</source>
        <translation>Die Enden eines log-Bereichs sind Exponenten. Sind die von {key} wirkliche Werte, schreiben Sie type: loguniform.</translation>
    </message>
    <message>
        <source>{key} is on a log scale, so both ends must be above 0, but minval is {low}. {hint}</source>
        <translation>{key} hat eine logarithmische Skala, daher müssen beide Enden über 0 liegen; minval ist aber {low}. {hint}</translation>
    </message>
    <message>
        <source>{key} has no type, so it is a group of constants, and this search has nothing to vary. Write {spelling}.</source>
        <translation>{key} hat keinen type und ist daher eine Gruppe von Konstanten; diese Suche hat nichts zu variieren. Schreiben Sie {spelling}.</translation>
    </message>
    <message>
        <source>Thresher cannot run the pbt searcher. Use adaptive_asha, or random, which a second search can go on from with source_trial_id.</source>
        <translation>Thresher kann den Searcher pbt nicht ausführen. Verwenden Sie adaptive_asha oder random; eine zweite Suche kann mit source_trial_id daran anknüpfen.</translation>
    </message>
    <message>
        <source>{key} has no type, so it is a group of constants and is not searched. To search it, write {spelling}.</source>
        <translation>{key} hat keinen type, ist daher eine Gruppe von Konstanten und wird nicht gesucht. Für eine Suche schreiben Sie {spelling}.</translation>
    </message>
    <message>
        <source>loguniform takes the real ends, such as 1e-5, and not their exponents.</source>
        <translation>loguniform nimmt die wirklichen Enden, etwa 1e-5, und nicht deren Exponenten.</translation>
    </message>
    <message>
        <source>resume_args needs a checkpoint_pattern, which says what the script saves.</source>
        <translation>resume_args braucht ein checkpoint_pattern, das angibt, was das Skript speichert.</translation>
    </message>
    <message>
        <source>The {name} searcher is retired. {by} takes its place, with {trials} trials for the same budget.</source>
        <translation>Der Searcher {name} ist eingestellt. An seine Stelle tritt {by}, mit {trials} Trials für dasselbe Budget.</translation>
    </message>
    <message>
        <source>YAML reads {written} as one word. Write {spelling}</source>
        <translation>YAML liest {written} als ein Wort. Schreiben Sie {spelling}</translation>
    </message>
    <message>
        <source>{key} is an int, so its step must be a whole number, not {step}.</source>
        <translation>{key} ist ein int, daher muss step eine ganze Zahl sein, nicht {step}.</translation>
    </message>
    <message>
        <source>{key} cannot have both a step and a log scale. For a few values, list them in a categorical.</source>
        <translation>{key} kann nicht zugleich step und eine logarithmische Skala haben. Wenige Werte führen Sie in einem categorical auf.</translation>
    </message>
    <message>
        <source>{key} has a step of {step}, which leaves only one value from {low} to {high}.</source>
        <translation>{key} hat einen step von {step}, der von {low} bis {high} nur einen Wert lässt.</translation>
    </message>
    <message>
        <source>{key} has a step of {step}, which is too fine for values from {low} to {high}. Leave it out.</source>
        <translation>{key} hat einen step von {step}, der für Werte von {low} bis {high} zu fein ist. Lassen Sie ihn weg.</translation>
    </message>
    <message>
        <source>The placeholder &apos;{name}&apos; is no hyperparameter, and is left as it stands. {hint}</source>
        <translation>Der Platzhalter „{name}“ ist kein Hyperparameter und bleibt unverändert stehen. {hint}</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is continuous, so it cannot decide a condition. Name a categorical, an int or a range with a step.</source>
        <translation>&apos;{name}&apos; ist stetig und kann daher über keine Bedingung entscheiden. Nennen Sie ein categorical, ein int oder einen Bereich mit step.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} is on {agent}, which a copy of a workspace does not reach. Fetch it from the original, or run `thresher workspace take-over`.</source>
        <translation>Checkpoint {uuid} liegt auf {agent}, und den erreicht die Kopie eines Arbeitsbereichs nicht. Holen Sie ihn aus dem Original, oder führen Sie `thresher workspace take-over` aus.</translation>
    </message>
    <message>
        <source>{path} is a copy made of hard links, so using it could change the original. Copy it in full with `cp -a`, and use that.</source>
        <translation>{path} ist eine Kopie aus harten Links, daher könnte ihre Verwendung das Original ändern. Kopieren Sie sie mit `cp -a` vollständig, und verwenden Sie diese Kopie.</translation>
    </message>
    <message>
        <source>The workspace is still a copy. {log} says why.</source>
        <translation>Der Arbeitsbereich ist noch immer eine Kopie. Der Grund steht in {log}.</translation>
    </message>
    <message>
        <source>This workspace is a copy of {path}, so it can only be read. To work with it in the original&apos;s place, take over: `thresher workspace take-over`.</source>
        <translation>Dieser Arbeitsbereich ist eine Kopie von {path} und kann daher nur gelesen werden. Um mit ihm statt des Originals zu arbeiten, übernehmen Sie: `thresher workspace take-over`.</translation>
    </message>
    <message>
        <source>It runs again from an earlier point, because the scores of its last checkpoint were lost in the restore.</source>
        <translation>Er läuft ab einem früheren Punkt erneut, weil die Werte seines letzten Checkpoints bei der Wiederherstellung verloren gingen.</translation>
    </message>
    <message>
        <source>This workspace&apos;s database is an earlier copy of the one that was last used, so it can only be read. Put the newer file back, or go on from this one as from a backup: `thresher workspace take-over`.</source>
        <translation>Die Datenbank dieses Arbeitsbereichs ist eine frühere Kopie der zuletzt benutzten und kann daher nur gelesen werden. Legen Sie die neuere Datei zurück, oder fahren Sie mit dieser wie mit einer Sicherung fort: `thresher workspace take-over`.</translation>
    </message>
    <message>
        <source>Waiting for an agent with {kind} slots, to which this experiment keeps.</source>
        <translation>Wartet auf einen Agenten mit {kind}-Slots, bei denen dieses Experiment bleibt.</translation>
    </message>
    <message>
        <source>Its export has replaced secrets by SECRET_REMOVED in these files: {paths}.</source>
        <translation>Sein Export hat in diesen Dateien Geheimnisse durch SECRET_REMOVED ersetzt: {paths}.</translation>
    </message>
    <message>
        <source>The end of the run&apos;s journal is missing, as after a power cut.</source>
        <translation>Das Ende des Journals dieses Laufs fehlt, wie nach einem Stromausfall.</translation>
    </message>
    <message>
        <source>Driver {version}, with {gpus}.</source>
        <translation>Treiber {version}, mit {gpus}.</translation>
    </message>
    <message>
        <source>This workspace may be a copy, so it can only be read. To work with it as the original, take over: `thresher workspace take-over`.</source>
        <translation>Dieser Arbeitsbereich ist womöglich eine Kopie und kann daher nur gelesen werden. Um mit ihm als Original zu arbeiten, übernehmen Sie: `thresher workspace take-over`.</translation>
    </message>
    <message>
        <source>It is paused because this copy of the workspace has taken over. Resume it once all of its servers have connected.</source>
        <translation>Es ist pausiert, weil diese Kopie des Arbeitsbereichs übernommen hat. Setzen Sie es fort, sobald alle seine Server verbunden sind.</translation>
    </message>
    <message>
        <source>This workspace is a copy. It shows what was stored when it was made.</source>
        <translation>Dieser Arbeitsbereich ist eine Kopie. Er zeigt, was beim Kopieren gespeichert war.</translation>
    </message>
    <message>
        <source>A newer copy of this workspace has taken over its servers, so this one can only be read. To take them back: `thresher workspace take-over`.</source>
        <translation>Eine neuere Kopie dieses Arbeitsbereichs hat seine Server übernommen, daher kann er nur gelesen werden. So holen Sie sie zurück: `thresher workspace take-over`.</translation>
    </message>
    <message>
        <source>{name} rises as the trial trains, but counts as better when it is smaller. If larger is better: thresher experiment set {id} smaller_is_better=false</source>
        <translation>{name} steigt im Training, gilt aber als besser, wenn es kleiner ist. Falls größer besser ist: thresher experiment set {id} smaller_is_better=false</translation>
    </message>
    <message>
        <source>Is a larger {name} better? It rises as the first trials train, and the config does not say. The search goes on with your answer: thresher experiment set {id} smaller_is_better=false (or true)</source>
        <translation>Ist bei {name} größer besser? Der Wert steigt, während die ersten Trials trainieren, und die Konfiguration sagt es nicht. Die Suche geht mit Ihrer Antwort weiter: thresher experiment set {id} smaller_is_better=false (oder true)</translation>
    </message>
    <message>
        <source>The largest part is the checkpoints of experiment {id}, {size}.</source>
        <translation>Den größten Teil belegen die Checkpoints von Experiment {id}: {size}.</translation>
    </message>
    <message>
        <source>The largest part is the outputs of experiment {id}, {size}. To see them: thresher experiment outputs {id}</source>
        <translation>Den größten Teil belegen die Ausgaben von Experiment {id}: {size}. Zum Ansehen: thresher experiment outputs {id}</translation>
    </message>
    <message>
        <source>{cause} {largest}</source>
        <translation>{cause} {largest}</translation>
    </message>
    <message>
        <source>No config could be drafted for {path}. {cause}</source>
        <translation>Für {path} ließ sich keine Konfiguration entwerfen. {cause}</translation>
    </message>
    <message>
        <source>Filled in {key}: {value}</source>
        <translation>{key} wurde eingetragen: {value}</translation>
    </message>
    <message>
        <source>resume_args stays a comment. {flaw} {cause}</source>
        <translation>resume_args bleibt ein Kommentar. {flaw} {cause}</translation>
    </message>
    <message>
        <source>Reading it takes a python3 on the PATH.</source>
        <translation>Zum Lesen wird ein python3 im PATH gebraucht.</translation>
    </message>
    <message>
        <source>It is no plain file.</source>
        <translation>Es ist keine gewöhnliche Datei.</translation>
    </message>
    <message>
        <source>What the test has filled in could not be written to {path}. {cause}</source>
        <translation>Was der Test eingetragen hat, ließ sich nicht nach {path} schreiben. {cause}</translation>
    </message>
    <message>
        <source>The script failed when the test resumed it with this.</source>
        <translation>Das Skript schlug fehl, als der Test es hiermit fortsetzte.</translation>
    </message>
    <message>
        <source>The script started over when the test resumed it with this.</source>
        <translation>Das Skript begann von vorn, als der Test es hiermit fortsetzte.</translation>
    </message>
    <message>
        <source>The test did not see the script go on from a checkpoint with this.</source>
        <translation>Der Test hat nicht gesehen, dass das Skript hiermit von einem Checkpoint aus weitermacht.</translation>
    </message>
    <message>
        <source>The script saved no model during its test. What it saves later is kept among its outputs.</source>
        <translation>Das Skript hat im Test kein Modell gespeichert. Was es später speichert, bleibt bei seinen Ausgaben.</translation>
    </message>
    <message>
        <source>It was asked to save and exit, because Thresher is shutting down.</source>
        <translation>Er wurde gebeten, zu speichern und sich zu beenden, weil Thresher herunterfährt.</translation>
    </message>
    <message>
        <source>Its script cannot resume. After a pause, running trials go on until preemption_timeout; any that have not ended by then start over.</source>
        <translation>Sein Skript kann nicht fortgesetzt werden. Nach dem Pausieren laufen Trials bis preemption_timeout weiter; wer bis dahin nicht fertig ist, beginnt von vorn.</translation>
    </message>
    <message>
        <source>Experiment {id} is in the trash. To bring it back: thresher experiment restore {id}. To free its room: thresher experiment delete {id} --now</source>
        <translation>Experiment {id} liegt im Papierkorb. Zum Zurückholen: thresher experiment restore {id}. Um seinen Platz freizugeben: thresher experiment delete {id} --now</translation>
    </message>
    <message>
        <source>Experiment {id} is not in the trash.</source>
        <translation>Experiment {id} liegt nicht im Papierkorb.</translation>
    </message>
    <message>
        <source>This change has deleted checkpoints: {count}, with {size}. By trial and step: {names}.</source>
        <translation>Diese Änderung hat Checkpoints gelöscht: {count}, mit {size}. Nach Trial und Schritt: {names}.</translation>
    </message>
    <message>
        <source>Its disk has {free} free, and a run&apos;s checkpoint and outputs take {size}.</source>
        <translation>Auf seinem Datenträger sind {free} frei, und Checkpoint und Ausgaben eines Laufs brauchen {size}.</translation>
    </message>
    <message>
        <source>Its checkpoints and outputs take {used}, and storage_budget_gb allows {budget}. Delete some, or raise that.</source>
        <translation>Seine Checkpoints und Ausgaben belegen {used}, und storage_budget_gb erlaubt {budget}. Löschen Sie einige, oder erhöhen Sie den Wert.</translation>
    </message>
    <message>
        <source>The move to {address} was cut off. Run the same command again to finish it.
{cause}</source>
        <translation>Der Umzug nach {address} wurde unterbrochen. Führen Sie denselben Befehl erneut aus, um ihn abzuschließen.
{cause}</translation>
    </message>
    <message>
        <source>Highest {metric}: {value}.</source>
        <translation>Höchster Wert von {metric}: {value}.</translation>
    </message>
    <message>
        <source>Lowest {metric}: {value}.</source>
        <translation>Niedrigster Wert von {metric}: {value}.</translation>
    </message>
    <message>
        <source>Trial {trial} has not ended, and would resume with these outputs. With --force it goes on without them.</source>
        <translation>Trial {trial} ist nicht beendet und würde mit diesen Ausgaben fortgesetzt. Mit --force geht er ohne sie weiter.</translation>
    </message>
    <message>
        <source>Trial {trial} has resumed without the files of its earlier runs, which stay among its outputs. {cause}</source>
        <translation>Trial {trial} wurde ohne die Dateien seiner früheren Läufe fortgesetzt; sie bleiben unter seinen Ausgaben. {cause}</translation>
    </message>
    <message>
        <source>Trial {trial} has written more than the {limit} that output_limit_mb allows. Files left out: {count}. The largest: {names}.</source>
        <translation>Trial {trial} hat mehr als die {limit} geschrieben, die output_limit_mb erlaubt. Ausgelassene Dateien: {count}. Die größten: {names}.</translation>
    </message>
    <message>
        <source>Trial {trial} has written {count} files, and only the largest {limit} can be listed and fetched. All lie on its server, in {path}.</source>
        <translation>Trial {trial} hat {count} Dateien geschrieben, und nur die größten {limit} lassen sich auflisten und abrufen. Alle liegen auf seinem Server, in {path}.</translation>
    </message>
    <message>
        <source>Trial {trial} has no output called {path}. {hint}</source>
        <translation>Trial {trial} hat keine Ausgabe namens {path}. {hint}</translation>
    </message>
    <message>
        <source>The file {path} of trial {trial} could not be kept: {cause}.</source>
        <translation>Die Datei {path} von Trial {trial} ließ sich nicht aufbewahren: {cause}.</translation>
    </message>
    <message>
        <source>It has changed since it was written: its checksum is wrong. Only a backup can be used all the same, with --ignore-checksum.</source>
        <translation>Die Datei hat sich seit dem Schreiben verändert: Ihre Prüfsumme stimmt nicht. Nur eine Sicherung lässt sich dennoch verwenden, mit --ignore-checksum.</translation>
    </message>
    <message>
        <source>{path} lies inside the workspace. Write it somewhere else.</source>
        <translation>{path} liegt im Arbeitsbereich. Wählen Sie einen anderen Ort.</translation>
    </message>
    <message>
        <source>{path} must be the name of a file, in a folder that exists.</source>
        <translation>{path} muss der Name einer Datei in einem vorhandenen Ordner sein.</translation>
    </message>
    <message>
        <source>checkpoint_pattern {pattern} matched nothing in trial {trial}. It wrote {names}, which are kept as its outputs.</source>
        <translation>Zu checkpoint_pattern {pattern} passte in Trial {trial} nichts. Er hat {names} geschrieben; das bleibt als seine Ausgaben erhalten.</translation>
    </message>
    <message>
        <source>checkpoint_pattern {pattern} matched nothing in trial {trial}, which wrote no file in its own folders.</source>
        <translation>Zu checkpoint_pattern {pattern} passte in Trial {trial} nichts; er hat in seinen eigenen Ordnern keine Datei geschrieben.</translation>
    </message>
    <message>
        <source>Trial {trial} has no checkpoint: {name} matches checkpoint_pattern {pattern}, but was overwritten before it could be stored. Its last version is kept among the outputs.</source>
        <translation>Trial {trial} hat keinen Checkpoint: {name} passt zu checkpoint_pattern {pattern}, wurde aber überschrieben, bevor die Datei gespeichert werden konnte. Ihre letzte Fassung bleibt bei den Ausgaben erhalten.</translation>
    </message>
    <message>
        <source>The plan by which {agent} works alone was damaged, and so was its spare. The server has started nothing since, and its runs were taken from their journals. Have its disk checked.</source>
        <translation>Der Plan, nach dem {agent} allein arbeitet, war beschädigt, ebenso seine Zweitschrift. Der Server hat seither nichts gestartet, und seine Läufe wurden aus ihren Journalen übernommen. Lassen Sie seine Platte prüfen.</translation>
    </message>
    <message>
        <source>The plan by which {agent} works alone was damaged, and has been mended from its spare. Nothing is lost. Have its disk checked.</source>
        <translation>Der Plan, nach dem {agent} allein arbeitet, war beschädigt und wurde aus seiner Zweitschrift wiederhergestellt. Nichts ist verloren. Lassen Sie seine Platte prüfen.</translation>
    </message>
    <message>
        <source>You are &apos;{name}&apos; yourself, and that key would own your experiments. Choose another name, or add --admin.</source>
        <translation>Sie selbst sind „{name}“, und diesem Schlüssel würden Ihre Experimente gehören. Wählen Sie einen anderen Namen, oder geben Sie --admin an.</translation>
    </message>
    <message>
        <source>The trials start over with the answer, and {agents} may still be running some of them. Answer once that server is back, or has been removed.</source>
        <translation>Mit der Antwort beginnen die Trials von vorn, und auf {agents} laufen vielleicht noch einige. Antworten Sie, sobald dieser Server zurück oder entfernt ist.</translation>
    </message>
    <message>
        <source>{command}</source>
        <translation>{command}</translation>
    </message>
    <message>
        <source>The script does not say how far it is, and gave {results} results for {name} where max_length is {length}. How much of max_length lies between two results? Any number may be given.</source>
        <translation>Das Skript sagt nicht, wie weit es ist, und hat {results} Ergebnisse für {name} geliefert, bei max_length {length}. Wie viel von max_length liegt zwischen zwei Ergebnissen? Jede Zahl ist erlaubt.</translation>
    </message>
    <message>
        <source>The script does not say how far it is, and gave {results} or more results for {name} where max_length is {length}. How much of max_length lies between two results? Any number may be given.</source>
        <translation>Das Skript sagt nicht, wie weit es ist, und hat {results} oder mehr Ergebnisse für {name} geliefert, bei max_length {length}. Wie viel von max_length liegt zwischen zwei Ergebnissen? Jede Zahl ist erlaubt.</translation>
    </message>
    <message>
        <source>metrics.result_every needs a number above 0.</source>
        <translation>metrics.result_every braucht eine Zahl über 0.</translation>
    </message>
    <message>
        <source>{name} is none of the choices: {names}.</source>
        <translation>{name} gehört nicht zur Auswahl: {names}.</translation>
    </message>
    <message>
        <source>{key} can be set only as the answer to a question, and the experiment does not ask for it. To change it, fork the experiment.</source>
        <translation>{key} lässt sich nur als Antwort auf eine Frage setzen, und das Experiment fragt nicht danach. Um es zu ändern, forken Sie das Experiment.</translation>
    </message>
    <message>
        <source>Several quantities fit {name}: {names}. Which is the objective?</source>
        <translation>Mehrere Größen passen zu {name}: {names}. Welche ist die Zielgröße?</translation>
    </message>
    <message>
        <source>{question} The search goes on with your answer:
{commands}</source>
        <translation>{question} Die Suche geht mit Ihrer Antwort weiter:
{commands}</translation>
    </message>
    <message>
        <source>It has no score, since it did not report the chosen objective &apos;{name}&apos;. All of its checkpoints are kept.</source>
        <translation>Er hat keine Wertung, da er die gewählte Zielgröße „{name}“ nicht gemeldet hat. Alle seine Checkpoints bleiben erhalten.</translation>
    </message>
    <message>
        <source>Restoring takes over {agents}: their present master loses them, and runs that the backup does not know are ended. Add --force to do so. To only test the backup, use `thresher workspace check FILE`.</source>
        <translation>Die Wiederherstellung übernimmt {agents}: Der bisherige Master verliert diese Server, und Läufe, die die Sicherung nicht kennt, werden beendet. Bestätigen Sie das mit --force. Um die Sicherung nur zu prüfen, verwenden Sie `thresher workspace check FILE`.</translation>
    </message>
    <message>
        <source>{count} trials, such as trial {trial}, had run further than the backup knows. Their checkpoints are back, but their later metrics and logs are missing.</source>
        <translation>{count} Trials, etwa Trial {trial}, waren weiter, als die Sicherung weiß. Ihre Checkpoints sind zurück, ihre späteren Metriken und Protokolle fehlen.</translation>
    </message>
    <message>
        <source>Experiment {id} is newer than the backup, and is missing. Its runs on {agent} were ended.</source>
        <translation>Experiment {id} ist neuer als die Sicherung und fehlt. Seine Läufe auf {agent} wurden beendet.</translation>
    </message>
    <message>
        <source>The run was called off before it started. {cause}</source>
        <translation>Der Lauf wurde vor seinem Start abgesagt. {cause}</translation>
    </message>
    <message>
        <source>The entrypoint {program} cannot be run: {cause}.</source>
        <translation>Der Entrypoint {program} lässt sich nicht ausführen: {cause}.</translation>
    </message>
    <message>
        <source>It could not start on {agent}. {cause} {hint}</source>
        <translation>Er konnte auf {agent} nicht starten. {cause} {hint}</translation>
    </message>
    <message>
        <source>The run was going when its folder was copied, and stayed with the original.</source>
        <translation>Der Lauf war im Gang, als sein Ordner kopiert wurde, und blieb beim Original.</translation>
    </message>
    <message>
        <source>The record of this run in the workspace&apos;s database is damaged.</source>
        <translation>Der Eintrag dieses Laufs in der Datenbank des Arbeitsbereichs ist beschädigt.</translation>
    </message>
    <message>
        <source>The run ended because nothing more could be written. {cause}</source>
        <translation>Der Lauf endete, weil nichts mehr geschrieben werden konnte. {cause}</translation>
    </message>
    <message>
        <source>The script exited with status {status}. {output}</source>
        <translation>Das Skript endete mit Status {status}. {output}</translation>
    </message>
    <message>
        <source>The script exited with status 0.</source>
        <translation>Das Skript endete mit Status 0.</translation>
    </message>
    <message>
        <source>The run&apos;s folder was moved, and the run still used its old path.</source>
        <translation>Der Ordner des Laufs wurde verschoben, und der Lauf benutzte noch den alten Pfad.</translation>
    </message>
    <message>
        <source>It resumes from checkpoint {uuid}, of step {steps}.</source>
        <translation>Er setzt bei Checkpoint {uuid} von Schritt {steps} fort.</translation>
    </message>
    <message>
        <source>How the run ended is not known, because the end of its journal is damaged.</source>
        <translation>Wie der Lauf endete, ist unbekannt, weil das Ende seines Journals beschädigt ist.</translation>
    </message>
    <message>
        <source>The job was to have GPUs, but the driver on {host} shows none that were granted to it. {cause}</source>
        <translation>Der Job sollte GPUs haben, aber der Treiber auf {host} zeigt keine, die ihm zugeteilt wurden. {cause}</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not reach {path}, as on NFS with root_squash. Put the data and the server&apos;s data_folder on a local disk, or use Apptainer.</source>
        <translation>Dockers Daemon darf {path} nicht erreichen, wie auf NFS mit root_squash. Legen Sie die Daten und den data_folder des Servers auf eine lokale Platte, oder verwenden Sie Apptainer.</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not look into {path}, as on NFS with root_squash. Put the server&apos;s data_folder on a local disk, or use Apptainer. If the image may see all of that folder, name it in bind_mounts.</source>
        <translation>Der Docker-Daemon darf nicht in {path} hineinsehen, wie auf NFS mit root_squash. Legen Sie data_folder des Servers auf eine lokale Platte, oder verwenden Sie Apptainer. Darf das Image den ganzen Ordner sehen, nennen Sie ihn in bind_mounts.</translation>
    </message>
    <message>
        <source>Docker&apos;s daemon may not look into {path}, so the container gets all of that folder. With data_folder on a local disk, it gets only what it needs.</source>
        <translation>Dockers Daemon darf nicht in {path} sehen, daher erhält der Container den ganzen Ordner. Liegt data_folder auf einer lokalen Platte, erhält er nur, was er braucht.</translation>
    </message>
    <message>
        <source>Its GPUs cannot be used. {cause} Trials start once that is mended. To use its CPUs instead, set cpu_slots.</source>
        <translation>Seine GPUs sind nicht nutzbar. {cause} Trials starten, sobald das behoben ist. Um stattdessen seine CPUs zu nutzen, setzen Sie cpu_slots.</translation>
    </message>
    <message>
        <source>The NVIDIA driver finds no GPU, although one is plugged in.</source>
        <translation>Der NVIDIA-Treiber findet keine GPU, obwohl eine eingebaut ist.</translation>
    </message>
    <message>
        <source>The NVIDIA driver shows none that the agent&apos;s CUDA_VISIBLE_DEVICES allows.</source>
        <translation>Der NVIDIA-Treiber zeigt keine, die CUDA_VISIBLE_DEVICES des Agenten erlaubt.</translation>
    </message>
    <message>
        <source>The NVIDIA driver has just been updated.</source>
        <translation>Der NVIDIA-Treiber wurde soeben aktualisiert.</translation>
    </message>
    <message>
        <source>The NVIDIA driver does not answer.</source>
        <translation>Der NVIDIA-Treiber antwortet nicht.</translation>
    </message>
    <message>
        <source>GPU {index} is in exclusive mode, and so takes one trial at a time.</source>
        <translation>GPU {index} ist im exklusiven Modus und nimmt daher nur einen Trial zugleich.</translation>
    </message>
    <message>
        <source>GPU {index} is in MIG mode, and has no instance that can be used.</source>
        <translation>GPU {index} ist im MIG-Modus und hat keine nutzbare Instanz.</translation>
    </message>
    <message>
        <source>The compute mode of GPU {index} prohibits its use.</source>
        <translation>Der Rechenmodus von GPU {index} verbietet ihre Nutzung.</translation>
    </message>
    <message>
        <source>GPU {index} is used by trial {trial}, which was not given it.</source>
        <translation>GPU {index} wird von Trial {trial} benutzt, dem sie nicht zugeteilt wurde.</translation>
    </message>
    <message>
        <source>The driver does not tell who uses GPU {index}: {cause}.</source>
        <translation>Der Treiber sagt nicht, wer GPU {index} benutzt: {cause}.</translation>
    </message>
    <message>
        <source>The run was given up, because {agent} was removed.</source>
        <translation>Der Lauf wurde aufgegeben, weil {agent} entfernt wurde.</translation>
    </message>
    <message>
        <source>{agent} no longer has the run.</source>
        <translation>{agent} hat den Lauf nicht mehr.</translation>
    </message>
    <message>
        <source>The run was ended by Thresher.</source>
        <translation>Der Lauf wurde von Thresher beendet.</translation>
    </message>
    <message>
        <source>The script refused its hyperparameters as invalid.</source>
        <translation>Das Skript hat seine Hyperparameter als ungültig abgelehnt.</translation>
    </message>
    <message>
        <source>The kernel killed it, because the machine had no memory left.</source>
        <translation>Der Kernel hat es beendet, weil der Rechner keinen Arbeitsspeicher mehr hatte.</translation>
    </message>
    <message>
        <source>Its last line: {line}</source>
        <translation>Seine letzte Zeile: {line}</translation>
    </message>
    <message>
        <source>The link {path} leads to {target}, which does not exist there.</source>
        <translation>Der Link {path} führt zu {target}, das dort nicht existiert.</translation>
    </message>
    <message>
        <source>{agent} was out of reach, and has used its slots itself.</source>
        <translation>{agent} war nicht erreichbar und hat seine Slots selbst belegt.</translation>
    </message>
    <message>
        <source>The script ran out of memory. {evidence}</source>
        <translation>Dem Skript ist der Speicher ausgegangen. {evidence}</translation>
    </message>
    <message>
        <source>The script was ended by signal {signal} ({name}). {output}</source>
        <translation>Das Skript wurde durch Signal {signal} ({name}) beendet. {output}</translation>
    </message>
    <message>
        <source>The run was ended because it had stalled: it reported no new step for {seconds} s.</source>
        <translation>Der Lauf wurde beendet, weil er hing: Er hat {seconds} s lang keinen neuen Schritt gemeldet.</translation>
    </message>
    <message>
        <source>Run {run} starts on {agent}. {from}</source>
        <translation>Lauf {run} startet auf {agent}. {from}</translation>
    </message>
    <message>
        <source>Run {run} starts on {agent}, while the master is away. {from}</source>
        <translation>Lauf {run} startet auf {agent}, während der Master fort ist. {from}</translation>
    </message>
    <message>
        <source>The run was ended because it used GPU {index}, which is not its own. {cause}</source>
        <translation>Der Lauf wurde beendet, weil er GPU {index} benutzte, die nicht seine ist. {cause}</translation>
    </message>
    <message>
        <source>The run was lost with its supervisor, through no fault of the script. {cause}</source>
        <translation>Der Lauf ging mit seinem Supervisor verloren, ohne Schuld des Skripts. {cause}</translation>
    </message>
    <message>
        <source>The run&apos;s supervisor was told to stop, as when a machine shuts down.</source>
        <translation>Der Supervisor des Laufs wurde zum Beenden aufgefordert, wie beim Herunterfahren eines Rechners.</translation>
    </message>
    <message>
        <source>{cause} It held the variables that the experiment was submitted with. Submit the experiment again, or remove the file to go on with the master&apos;s variables.</source>
        <translation>{cause} Die Datei enthielt die Variablen, mit denen das Experiment eingereicht wurde. Reichen Sie es erneut ein, oder entfernen Sie die Datei, um mit den Variablen des Masters fortzufahren.</translation>
    </message>
    <message>
        <source>The script has done all that it was asked to, and exited.</source>
        <translation>Das Skript hat alles Verlangte erledigt und sich beendet.</translation>
    </message>
    <message>
        <source>The script says: {text}</source>
        <translation>Das Skript meldet: {text}</translation>
    </message>
    <message>
        <source>The script has asked to delete the checkpoint {uuid}.</source>
        <translation>Das Skript hat verlangt, den Checkpoint {uuid} zu löschen.</translation>
    </message>
    <message>
        <source>Its metadata is now {json}</source>
        <translation>Seine Metadaten sind jetzt {json}</translation>
    </message>
    <message>
        <source>The objective is the value of a single batch, so trials are ranked by its recent mean. searcher.score changes that.</source>
        <translation>Die Zielgröße ist der Wert eines einzelnen Batches, daher werden Trials nach ihrem jüngsten Mittel eingestuft. searcher.score ändert das.</translation>
    </message>
    <message>
        <source>The checkpoint {uuid} has been stored again, with the files that were saved after it.</source>
        <translation>Der Checkpoint {uuid} wurde erneut abgelegt, mit den Dateien, die nach ihm gespeichert wurden.</translation>
    </message>
    <message>
        <source>Waiting for the other seeds of its setting to reach the rung.</source>
        <translation>Wartet, bis die anderen Seeds seiner Einstellung die Stufe erreichen.</translation>
    </message>
    <message>
        <source>Passed rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>Stufe {rung} (Länge {length}) auf Platz {rank} von {of} bestanden; Schwelle {cutoff}.</translation>
    </message>
    <message>
        <source>It trains on, since the length was raised.</source>
        <translation>Er trainiert weiter, da die Länge erhöht wurde.</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}) in place {rank} of {of}: too few trials reached the rung for one to be promoted.</source>
        <translation>Auf Stufe {rung} (Länge {length}) mit Platz {rank} von {of} gestoppt: Für eine Beförderung haben zu wenige Trials die Stufe erreicht.</translation>
    </message>
    <message>
        <source>Dropped, since every setting of the narrowed space is taken.</source>
        <translation>Verworfen, da jede Einstellung des verkleinerten Raums vergeben ist.</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}): its result is {value}, which ranks last.</source>
        <translation>Auf Stufe {rung} (Länge {length}) gestoppt: Sein Ergebnis ist {value} und landet damit auf dem letzten Platz.</translation>
    </message>
    <message>
        <source>{decision} Decided on {agent}, while the master was away.</source>
        <translation>{decision} Entschieden auf {agent}, während der Master fort war.</translation>
    </message>
    <message>
        <source>Promoted from rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>Von Stufe {rung} (Länge {length}) mit Platz {rank} von {of} befördert; Schwelle {cutoff}.</translation>
    </message>
    <message>
        <source>Revived by the user, so no rung cuts it.</source>
        <translation>Vom Benutzer wiederbelebt, daher stoppt ihn keine Stufe.</translation>
    </message>
    <message>
        <source>Stopped at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>Auf Stufe {rung} (Länge {length}) mit Platz {rank} von {of} gestoppt; Schwelle {cutoff}.</translation>
    </message>
    <message>
        <source>Waiting at rung {rung} (length {length}) in place {rank} of {of}, for more results to compare with.</source>
        <translation>Wartet auf Stufe {rung} (Länge {length}) mit Platz {rank} von {of}, bis es mehr Ergebnisse zum Vergleich gibt.</translation>
    </message>
    <message>
        <source>Waiting at rung {rung} (length {length}) in place {rank} of {of}; cut-off {cutoff}.</source>
        <translation>Wartet auf Stufe {rung} (Länge {length}) mit Platz {rank} von {of}; Schwelle {cutoff}.</translation>
    </message>
    <message>
        <source>&apos;{name}&apos; is neither a GPU&apos;s number nor its UUID. Write them with commas, as in gpus=0,1,3.</source>
        <translation>„{name}“ ist weder die Nummer noch die UUID einer GPU. Trennen Sie sie mit Kommas, etwa gpus=0,1,3.</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not of the form key=value. To remove a setting, give key= alone.</source>
        <translation>„{text}“ hat nicht die Form Schlüssel=Wert. Um eine Einstellung zu entfernen, geben Sie nur Schlüssel= an.</translation>
    </message>
    <message>
        <source>data_folder is for servers that were added over ssh. {agent} keeps its data where it was started.</source>
        <translation>data_folder gilt für Server, die über ssh hinzugefügt wurden. {agent} hält seine Daten dort, wo er gestartet wurde.</translation>
    </message>
    <message>
        <source>{agent} is not reached through ssh, so no shell can be opened there.</source>
        <translation>{agent} wird nicht über ssh erreicht, daher lässt sich dort keine Shell öffnen.</translation>
    </message>
    <message>
        <source>Name a server, or with --trial a trial that has run.</source>
        <translation>Nennen Sie einen Server oder mit --trial einen Trial, der schon gelaufen ist.</translation>
    </message>
    <message>
        <source>It was not started. {cause}</source>
        <translation>Es wurde nicht gestartet. {cause}</translation>
    </message>
    <message>
        <source>The code could not be packed: {cause}</source>
        <translation>Der Code konnte nicht gepackt werden: {cause}</translation>
    </message>
    <message>
        <source>The code could not be unpacked on the agent: {cause}</source>
        <translation>Der Code konnte auf dem Agenten nicht entpackt werden: {cause}</translation>
    </message>
    <message>
        <source>{path} is missing or has changed, so the agent makes its copy of the code anew.</source>
        <translation>{path} fehlt oder wurde verändert, daher legt der Agent seine Kopie des Codes neu an.</translation>
    </message>
    <message>
        <source>The code arrived damaged on the agent.</source>
        <translation>Der Code kam beschädigt beim Agenten an.</translation>
    </message>
    <message>
        <source>{path} is both the code&apos;s folder and the workspace. Give the workspace a folder of its own.</source>
        <translation>{path} ist zugleich Code-Ordner und Arbeitsbereich. Geben Sie dem Arbeitsbereich einen eigenen Ordner.</translation>
    </message>
    <message>
        <source>The code&apos;s folder {path} does not exist.</source>
        <translation>Der Code-Ordner {path} existiert nicht.</translation>
    </message>
    <message>
        <source>{path} is left out of the code, because it is not a readable file or folder.</source>
        <translation>{path} wird nicht in den Code aufgenommen, weil es weder eine lesbare Datei noch ein lesbarer Ordner ist.</translation>
    </message>
    <message>
        <source>Private keys are left out of the code: {paths}. If a trial needs one, add a line such as !{first} to .detignore.</source>
        <translation>Private Schlüssel werden nicht in den Code aufgenommen: {paths}. Braucht ein Trial einen davon, fügen Sie in .detignore eine Zeile wie !{first} hinzu.</translation>
    </message>
    <message>
        <source>The checkpoint that it takes from experiment {id}, {uuid}, has no score, and so may not hold the best weights. Thresher can tell the best only of saves that are kept apart: see docs/plain-saves.md.</source>
        <translation>Der aus Experiment {id} übernommene Checkpoint {uuid} hat kein Ergebnis und enthält daher vielleicht nicht die besten Gewichte. Den besten erkennt Thresher nur unter getrennt aufbewahrten Ständen: siehe docs/plain-saves.md.</translation>
    </message>
    <message>
        <source>It waits for experiment {id} to complete. `thresher experiment show {id}` says how that stands.</source>
        <translation>Wartet, bis Experiment {id} abgeschlossen ist. `thresher experiment show {id}` zeigt dessen Stand.</translation>
    </message>
    <message>
        <source>There is no placeholder {name}. The experiment before gives after.checkpoint and after.outputs.</source>
        <translation>Den Platzhalter {name} gibt es nicht. Das vorausgehende Experiment liefert after.checkpoint und after.outputs.</translation>
    </message>
    <message>
        <source>An entrypoint names a module, and not its file: write {name}.</source>
        <translation>Ein entrypoint nennt ein Modul und nicht dessen Datei: Schreiben Sie {name}.</translation>
    </message>
    <message>
        <source>These act together: {names}. The best value of one depends on another, and their curves show only the average.</source>
        <translation>Diese wirken zusammen: {names}. Der beste Wert des einen hängt vom anderen ab, und ihre Kurven zeigen nur den Durchschnitt.</translation>
    </message>
    <message>
        <source>Your own command goes after two hyphens, as in: {command} -- python3 train.py --lr 0.1</source>
        <translation>Ihr eigener Befehl steht hinter zwei Bindestrichen, etwa: {command} -- python3 train.py --lr 0.1</translation>
    </message>
    <message>
        <source>{cause} With environment.requirements: auto in the config, each server builds the project&apos;s packages.</source>
        <translation>{cause} Mit environment.requirements: auto in der Konfiguration richtet jeder Server die Pakete des Projekts ein.</translation>
    </message>
    <message>
        <source>The code in {path} is {size}, and the limit is {limit}. The largest parts are {largest}. List what trials do not need in .detignore or .gitignore.</source>
        <translation>Der Code in {path} ist {size} groß, die Grenze liegt bei {limit}. Die größten Teile sind {largest}. Tragen Sie in .detignore oder .gitignore ein, was Trials nicht brauchen.</translation>
    </message>
    <message>
        <source>The stored code could not be read: {cause}</source>
        <translation>Der gespeicherte Code konnte nicht gelesen werden: {cause}</translation>
    </message>
    <message>
        <source>Each trial draws {name} at random by itself, since the search cannot take it. {cause}</source>
        <translation>Jeder Trial zieht {name} selbst zufällig, da die Suche es nicht aufnehmen kann. {cause}</translation>
    </message>
    <message>
        <source>At most {limit} hyperparameters are added.</source>
        <translation>Höchstens {limit} Hyperparameter werden ergänzt.</translation>
    </message>
    <message>
        <source>&apos;{host}&apos; is not a name for ssh. Give what you type after `ssh`, such as gpu-a or me@gpu-a.lab; ports and other options go in ~/.ssh/config.</source>
        <translation>„{host}“ ist kein Name für ssh. Geben Sie an, was Sie nach `ssh` eintippen, etwa gpu-a oder me@gpu-a.lab; Ports und andere Optionen gehören in ~/.ssh/config.</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Verbinden…</translation>
    </message>
    <message>
        <source>Copying the agent: {percent}%</source>
        <translation>Der Agent wird kopiert: {percent} %</translation>
    </message>
    <message>
        <source>A question of ssh&apos;s was not answered, so the login was given up.</source>
        <translation>Eine Frage von ssh blieb unbeantwortet, daher wurde die Anmeldung abgebrochen.</translation>
    </message>
    <message>
        <source>ssh could not log in: {cause} See that `ssh {host}` works in a terminal.</source>
        <translation>ssh konnte sich nicht anmelden: {cause} Prüfen Sie, ob `ssh {host}` in einem Terminal funktioniert.</translation>
    </message>
    <message>
        <source>{cause} See that `ssh {host}` works in a terminal.</source>
        <translation>{cause} Prüfen Sie, ob `ssh {host}` in einem Terminal funktioniert.</translation>
    </message>
    <message>
        <source>ssh does not trust the key of {host}. Run `ssh {host}` in a terminal to see why. {cause}</source>
        <translation>ssh vertraut dem Schlüssel von {host} nicht. Führen Sie `ssh {host}` in einem Terminal aus, um den Grund zu sehen. {cause}</translation>
    </message>
    <message>
        <source>There is no ssh on the PATH. Install OpenSSH&apos;s client.</source>
        <translation>Im PATH gibt es kein ssh. Installieren Sie den OpenSSH-Client.</translation>
    </message>
    <message>
        <source>{host} does not answer. See that `ssh {host}` works in a terminal.</source>
        <translation>{host} antwortet nicht. Prüfen Sie, ob `ssh {host}` in einem Terminal funktioniert.</translation>
    </message>
    <message>
        <source>Starting the agent…</source>
        <translation>Der Agent wird gestartet…</translation>
    </message>
    <message>
        <source>The agent cannot run on {host}. It needs Linux with glibc 2.28 or later on this machine&apos;s kind of processor, and a data_folder in which programs may run. {cause}</source>
        <translation>Der Agent kann auf {host} nicht laufen. Er braucht Linux mit glibc 2.28 oder neuer, dieselbe Prozessorarchitektur wie dieser Rechner und einen data_folder, in dem Programme laufen dürfen. {cause}</translation>
    </message>
    <message>
        <source>The agent could not be copied to {host}. Make room, or choose another folder with the setting data_folder. {cause}</source>
        <translation>Der Agent konnte nicht auf {host} kopiert werden. Schaffen Sie Platz oder wählen Sie mit der Einstellung data_folder einen anderen Ordner. {cause}</translation>
    </message>
    <message>
        <source>{path} is empty, cut short or damaged.</source>
        <translation>{path} ist leer, abgeschnitten oder beschädigt.</translation>
    </message>
    <message>
        <source>{key} must be from 1 to 100.</source>
        <translation>{key} muss zwischen 1 und 100 liegen.</translation>
    </message>
    <message>
        <source>Trial {id} has nothing left to train. Only one that was cut, was stopped or has failed can be revived.</source>
        <translation>Trial {id} hat nichts mehr zu trainieren. Nur ein ausgeschiedener, gestoppter oder fehlgeschlagener lässt sich wiederbeleben.</translation>
    </message>
    <message>
        <source>The points of a grid cannot change. Add single trials, or fork the experiment.</source>
        <translation>Die Punkte eines Gitters lassen sich nicht ändern. Fügen Sie einzelne Trials hinzu, oder forken Sie das Experiment.</translation>
    </message>
    <message>
        <source>Experiment {id} has no result yet.</source>
        <translation>Experiment {id} hat noch kein Ergebnis.</translation>
    </message>
    <message>
        <source>{name} needs a number, not &apos;{value}&apos;.</source>
        <translation>{name} braucht eine Zahl, nicht „{value}“.</translation>
    </message>
    <message>
        <source>Experiment {id} has nothing left to do. Raise max_trials or the length.</source>
        <translation>Experiment {id} hat nichts mehr zu tun. Erhöhen Sie max_trials oder die Länge.</translation>
    </message>
    <message>
        <source>Experiment {id} has no failed trial.</source>
        <translation>Experiment {id} hat keinen fehlgeschlagenen Trial.</translation>
    </message>
    <message>
        <source>Experiment {id} has nothing left to do but its failed trials. `experiment continue` runs those again with --retry-failed, and takes a mended script with --new-code.</source>
        <translation>Experiment {id} hat außer seinen fehlgeschlagenen Trials nichts mehr zu tun. `experiment continue` wiederholt diese mit --retry-failed und übernimmt ein korrigiertes Skript mit --new-code.</translation>
    </message>
    <message>
        <source>{key} is {value}, and can only be raised. To end the search sooner, give it a budget or cancel it.</source>
        <translation>{key} ist {value} und lässt sich nur erhöhen. Um die Suche früher zu beenden, geben Sie ihr ein Budget oder brechen Sie sie ab.</translation>
    </message>
    <message>
        <source>The length can be raised only in the unit that it was given in, and only if one was given.</source>
        <translation>Die Länge lässt sich nur in der Einheit erhöhen, in der sie angegeben wurde, und nur, wenn eine angegeben wurde.</translation>
    </message>
    <message>
        <source>{cause} Raise or remove that limit to go on.</source>
        <translation>{cause} Erhöhen oder entfernen Sie diese Grenze, um fortzufahren.</translation>
    </message>
    <message>
        <source>Experiment {id} is stopping. Try again once it has ended.</source>
        <translation>Experiment {id} wird gerade gestoppt. Versuchen Sie es wieder, wenn es beendet ist.</translation>
    </message>
    <message>
        <source>Trial {id} is still ending, or is with a server that cannot be reached. Try again later.</source>
        <translation>Trial {id} endet noch oder liegt bei einem Server, der nicht erreichbar ist. Versuchen Sie es später wieder.</translation>
    </message>
    <message>
        <source>Experiment {id} has no revision {revision}.</source>
        <translation>Experiment {id} hat keine Revision {revision}.</translation>
    </message>
    <message>
        <source>{cause} The master waits until there is room, and then goes on. Deleting experiments, checkpoints or outputs makes room. Nothing is lost: the servers keep what they have, and carry their searches on.</source>
        <translation>{cause} Der Master wartet, bis Platz ist, und macht dann weiter. Das Löschen von Experimenten, Checkpoints oder Ausgaben schafft Platz. Nichts geht verloren: Die Server behalten, was sie haben, und führen ihre Suchen fort.</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} is damaged: {cause}. `thresher workspace check` tells where. `thresher workspace restore BACKUP --force` puts a backup in its place, and keeps this file.</source>
        <translation>Die Datenbank {path} des Arbeitsbereichs ist beschädigt: {cause}. `thresher workspace check` zeigt, wo. `thresher workspace restore BACKUP --force` ersetzt sie durch eine Sicherung und behält diese Datei.</translation>
    </message>
    <message>
        <source>A block of metrics in the workspace is damaged.</source>
        <translation>Ein Block von Metriken im Arbeitsbereich ist beschädigt.</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} failed: {cause}.</source>
        <translation>Fehler in der Datenbank {path} des Arbeitsbereichs: {cause}.</translation>
    </message>
    <message>
        <source>The workspace has been used, but its database {path} is missing or empty. Put the file back, or run `thresher workspace restore BACKUP`. To begin afresh, rename the workspace&apos;s folder, which still holds this machine&apos;s checkpoints.</source>
        <translation>Der Arbeitsbereich wurde schon benutzt, aber seine Datenbank {path} fehlt oder ist leer. Legen Sie die Datei zurück, oder führen Sie `thresher workspace restore BACKUP` aus. Um neu anzufangen, benennen Sie den Ordner des Arbeitsbereichs um; er enthält noch die Checkpoints dieses Rechners.</translation>
    </message>
    <message>
        <source>Trial {trial} lacks {count} points of {name}, from step {first} to {last}: their block in the workspace is damaged. An earlier backup may have them.</source>
        <translation>In Trial {trial} fehlen {count} Punkte von {name}, von Schritt {first} bis {last}: Ihr Block im Arbeitsbereich ist beschädigt. Eine frühere Sicherung enthält sie vielleicht.</translation>
    </message>
    <message>
        <source>The workspace has format {found}, from a newer Thresher; this one knows up to {known}. It was left untouched.</source>
        <translation>Der Arbeitsbereich hat Format {found} aus einem neueren Thresher; dieser kennt Formate bis {known}. Er wurde nicht verändert.</translation>
    </message>
    <message>
        <source>The workspace&apos;s database {path} cannot be written: {cause}.</source>
        <translation>Die Datenbank {path} des Arbeitsbereichs lässt sich nicht schreiben: {cause}.</translation>
    </message>
    <message>
        <source>accelerate has probably replaced CUDA_VISIBLE_DEVICES: start it with `--gpu_ids all`.</source>
        <translation>Vermutlich hat accelerate CUDA_VISIBLE_DEVICES ersetzt: Starten Sie es mit `--gpu_ids all`.</translation>
    </message>
    <message>
        <source>deepspeed has probably replaced CUDA_VISIBLE_DEVICES: start it without --num_gpus, --include and --exclude.</source>
        <translation>Vermutlich hat deepspeed CUDA_VISIBLE_DEVICES ersetzt: Starten Sie es ohne --num_gpus, --include und --exclude.</translation>
    </message>
    <message>
        <source>The script or its command probably sets CUDA_VISIBLE_DEVICES, as options such as `--device 0` do. Leave that out: the trial&apos;s first GPU is always cuda:0.</source>
        <translation>Vermutlich setzt das Skript oder sein Befehl CUDA_VISIBLE_DEVICES, wie es Optionen wie `--device 0` tun. Lassen Sie das weg: Die erste GPU des Trials ist immer cuda:0.</translation>
    </message>
    <message>
        <source>A sweep&apos;s command is a list, with one argument in each item.</source>
        <translation>Der command eines Sweeps ist eine Liste mit einem Argument je Eintrag.</translation>
    </message>
    <message>
        <source>{key} must be a map. A sweep&apos;s parameter has a value, a list of values, or a min and a max.</source>
        <translation>{key} muss eine Zuordnung sein. Ein Parameter eines Sweeps hat value, eine Liste values oder min und max.</translation>
    </message>
    <message>
        <source>The ends of {name} are natural logarithms, so {key} runs from {low} to {high}. For the values themselves, write {name}_values.</source>
        <translation>Die Grenzen von {name} sind natürliche Logarithmen, also reicht {key} von {low} bis {high}. Für die Werte selbst schreiben Sie {name}_values.</translation>
    </message>
    <message>
        <source>Hyperband needs min_iter, or max_iter with s.</source>
        <translation>Hyperband braucht min_iter oder max_iter mit s.</translation>
    </message>
    <message>
        <source>The sweep names no script. Add one, as in program: train.py.</source>
        <translation>Der Sweep nennt kein Skript. Ergänzen Sie eines, etwa program: train.py.</translation>
    </message>
    <message>
        <source>{key} cannot be called type, since that word makes a group into a range. Give it another name, or move it to the top level.</source>
        <translation>{key} darf nicht type heißen, da dieses Wort eine Gruppe zu einem Bereich macht. Benennen Sie es um oder verschieben Sie es auf die oberste Ebene.</translation>
    </message>
    <message>
        <source>The sweep has no run_cap, so it ends after {count} trials, unless --set searcher.max_trials=N says otherwise.</source>
        <translation>Der Sweep hat kein run_cap und endet daher nach {count} Trials, sofern --set searcher.max_trials=N nichts anderes sagt.</translation>
    </message>
    <message>
        <source>{key} must be a number.</source>
        <translation>{key} muss eine Zahl sein.</translation>
    </message>
    <message>
        <source>{key} is {name}, which has no grid. Give it values, or use the method random or bayes.</source>
        <translation>{key} ist {name} und hat damit kein Gitter. Geben Sie values an oder nutzen Sie die Methode random oder bayes.</translation>
    </message>
    <message>
        <source>The command may have only one macro for the arguments.</source>
        <translation>Der Befehl darf nur ein Makro für die Argumente haben.</translation>
    </message>
    <message>
        <source>{key} has the distribution &apos;{name}&apos;, which is not one of a sweep&apos;s. docs/wandb.md lists them.</source>
        <translation>{key} hat die Verteilung &apos;{name}&apos;, die es in Sweeps nicht gibt. docs/wandb.md zählt sie auf.</translation>
    </message>
    <message>
        <source>&apos;{text}&apos; is not a macro of a sweep&apos;s. One for the arguments must be an item of its own.</source>
        <translation>&apos;{text}&apos; ist kein Makro eines Sweeps. Eines für die Argumente muss ein eigener Eintrag sein.</translation>
    </message>
    <message>
        <source>Thresher has nothing for the sweep&apos;s {key}, and goes on without it. {hint}</source>
        <translation>Thresher hat keine Entsprechung für {key} des Sweeps und macht ohne weiter. {hint}</translation>
    </message>
    <message>
        <source>Line {line}: &apos;{value}&apos; is no value for the column {name}.</source>
        <translation>Zeile {line}: „{value}“ ist kein Wert für die Spalte {name}.</translation>
    </message>
    <message>
        <source>{file}: {cause}</source>
        <translation>{file}: {cause}</translation>
    </message>
    <message>
        <source>Only {count} of the workers can be busy, since that is max_concurrent_trials.</source>
        <translation>Nur {count} der Worker können arbeiten, denn das ist max_concurrent_trials.</translation>
    </message>
    <message>
        <source>The table has no column for the hyperparameter &apos;{name}&apos;. {hint}</source>
        <translation>Die Tabelle hat keine Spalte für den Hyperparameter „{name}“. {hint}</translation>
    </message>
    <message>
        <source>The table has no column of the form {metric}@STEP. Its cells must be separated by commas.</source>
        <translation>Die Tabelle hat keine Spalte der Form {metric}@STEP. Ihre Zellen müssen durch Kommas getrennt sein.</translation>
    </message>
    <message>
        <source>The table needs a header and at least one row.</source>
        <translation>Die Tabelle braucht eine Kopfzeile und mindestens eine Zeile.</translation>
    </message>
    <message>
        <source>Line {line} is not UTF-8, so no column can be read. Save the table as CSV in UTF-8.</source>
        <translation>Zeile {line} ist kein UTF-8, daher lässt sich keine Spalte lesen. Speichern Sie die Tabelle als CSV in UTF-8.</translation>
    </message>
    <message>
        <source>Line {line}: a quote is never closed.</source>
        <translation>Zeile {line}: Ein Anführungszeichen wird nie geschlossen.</translation>
    </message>
    <message>
        <source>{count} trials were to train on where their curve ends, and count as failed. Only a search that cuts nothing gives whole curves.</source>
        <translation>{count} Trials sollten weitertrainieren, wo ihre Kurve endet, und gelten als fehlgeschlagen. Nur eine Suche, die nichts stoppt, liefert ganze Kurven.</translation>
    </message>
    <message>
        <source>The table has the column {name} twice.</source>
        <translation>Die Tabelle hat die Spalte {name} zweimal.</translation>
    </message>
    <message>
        <source>The table&apos;s first step is {first}, after the first rung at {rung}. Use fewer rungs.</source>
        <translation>Der erste Schritt der Tabelle ist {first}, nach der ersten Stufe bei {rung}. Verwenden Sie weniger Stufen.</translation>
    </message>
    <message>
        <source>A table can have at most {most} columns.</source>
        <translation>Eine Tabelle kann höchstens {most} Spalten haben.</translation>
    </message>
    <message>
        <source>The table&apos;s last step is {last}, short of the length {length}.</source>
        <translation>Der letzte Schritt der Tabelle ist {last}, weniger als die Länge {length}.</translation>
    </message>
    <message>
        <source>Line {line} has {count} cells, and the header has {columns}.</source>
        <translation>Zeile {line} hat {count} Zellen, die Kopfzeile {columns}.</translation>
    </message>
    <message>
        <source>There is no column &apos;{name}&apos;. {hint}</source>
        <translation>Es gibt keine Spalte &apos;{name}&apos;. {hint}</translation>
    </message>
    <message>
        <source>There is no tensorboard on the PATH. Install it with pip, or write only the event files, with -o DIR.</source>
        <translation>Im PATH gibt es kein tensorboard. Installieren Sie es mit pip, oder schreiben Sie mit -o DIR nur die Ereignisdateien.</translation>
    </message>
    <message>
        <source>Name an experiment, or trials with --trial.</source>
        <translation>Nennen Sie ein Experiment oder mit --trial einzelne Trials.</translation>
    </message>
    <message>
        <source>epoch {number}</source>
        <translation>Epoche {number}</translation>
    </message>
    <message>
        <source>report {number}</source>
        <translation>Meldung {number}</translation>
    </message>
    <message>
        <source>step {number}</source>
        <translation>Schritt {number}</translation>
    </message>
    <message>
        <source>It was given its checkpoint through resume_args, but began again with its first result: {line}</source>
        <translation>Es bekam seinen Checkpoint über resume_args, begann aber wieder mit seinem ersten Ergebnis: {line}</translation>
    </message>
    <message>
        <source>The test was canceled.</source>
        <translation>Der Test wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Without checkpoint_pattern and resume_args it cannot resume. So weak trials are stopped for good, and none is preempted.</source>
        <translation>Ohne checkpoint_pattern und resume_args kann es nicht fortgesetzt werden. Schwache Trials werden daher endgültig gestoppt, und keiner wird verdrängt.</translation>
    </message>
    <message>
        <source>It did not exit when asked, and had to be ended. Call core.preempt.should_preempt() in its loop, then save and return.</source>
        <translation>Es hat sich auf Aufforderung nicht beendet und musste beendet werden. Rufen Sie in seiner Schleife core.preempt.should_preempt() auf, speichern Sie dann und kehren Sie zurück.</translation>
    </message>
    <message>
        <source>The trial failed. {cause}</source>
        <translation>Der Trial ist fehlgeschlagen. {cause}</translation>
    </message>
    <message>
        <source>It reached its full length before it could be paused, so resuming was not tried.</source>
        <translation>Es erreichte seine volle Länge, bevor es pausiert werden konnte, daher wurde das Fortsetzen nicht getestet.</translation>
    </message>
    <message>
        <source>It completed no searcher operation, so ASHA could not cut weak trials. Loop over core.searcher.operations(), or set searcher.time_metric and max_time.</source>
        <translation>Es hat keine Operation des Suchverfahrens abgeschlossen, daher könnte ASHA schwache Trials nicht aussortieren. Iterieren Sie über core.searcher.operations() oder setzen Sie searcher.time_metric und max_time.</translation>
    </message>
    <message>
        <source>It reported these metrics: {names}.</source>
        <translation>Es hat diese Metriken gemeldet: {names}.</translation>
    </message>
    <message>
        <source>It saved no checkpoint, so a trial that is paused or fails starts again from nothing.</source>
        <translation>Es hat keinen Checkpoint gespeichert, daher beginnt ein pausierter oder fehlgeschlagener Trial wieder bei null.</translation>
    </message>
    <message>
        <source>No metric that could rank trials was recognised in what the script printed or logged. {hint}</source>
        <translation>In dem, was das Skript ausgegeben oder protokolliert hat, wurde keine Metrik erkannt, nach der sich Trials ordnen ließen. {hint}</translation>
    </message>
    <message>
        <source>It did not report the validation metric &apos;{name}&apos;, which the searcher ranks trials by. {hint}</source>
        <translation>Es hat die Validierungsmetrik „{name}“ nicht gemeldet, nach der das Suchverfahren die Trials ordnet. {hint}</translation>
    </message>
    <message>
        <source>The script started on {agent}.</source>
        <translation>Das Skript ist auf {agent} gestartet.</translation>
    </message>
    <message>
        <source>The test has noted what was read from the script&apos;s lines.</source>
        <translation>Der Test hat festgehalten, was aus den Zeilen des Skripts gelesen wurde.</translation>
    </message>
    <message>
        <source>It failed when it was resumed from its checkpoint. {cause}</source>
        <translation>Beim Fortsetzen von seinem Checkpoint ist es fehlgeschlagen. {cause}</translation>
    </message>
    <message>
        <source>Waiting for the trial to start. {cause}</source>
        <translation>Warten auf den Start des Trials. {cause}</translation>
    </message>
    <message>
        <source>The transfer is no longer under way.</source>
        <translation>Die Übertragung läuft nicht mehr.</translation>
    </message>
    <message>
        <source>The checkpoint could not be copied to {agent}, and is tried again in half a minute. {cause}</source>
        <translation>Der Checkpoint konnte nicht auf {agent} kopiert werden; in einer halben Minute folgt ein neuer Versuch. {cause}</translation>
    </message>
    <message>
        <source>{path} arrived damaged after an interruption, so the copy starts over.</source>
        <translation>{path} kam nach einer Unterbrechung beschädigt an, daher beginnt das Kopieren von vorn.</translation>
    </message>
    <message>
        <source>It does not use the Core API, so it cannot be asked to pause. It is ended {seconds} s after the pause, by preemption_timeout, unless it finishes first.</source>
        <translation>Er nutzt die Core API nicht und kann daher nicht zum Pausieren aufgefordert werden. Er wird gemäß preemption_timeout {seconds} s nach dem Pausieren beendet, falls er nicht vorher fertig ist.</translation>
    </message>
    <message>
        <source>It has run while the master was away, and its metrics and logs are arriving.</source>
        <translation>Er lief, während der Master fort war; seine Metriken und Protokolle treffen gerade ein.</translation>
    </message>
    <message>
        <source>Its checkpoint is being copied to {agent}: {percent}%.</source>
        <translation>Sein Checkpoint wird auf {agent} kopiert: {percent} %.</translation>
    </message>
    <message>
        <source>The record of trial {id} in the workspace&apos;s database is damaged, so its hyperparameters and result are unknown. Its metrics, log and checkpoints are kept.</source>
        <translation>Der Eintrag von Trial {id} in der Datenbank des Arbeitsbereichs ist beschädigt, daher sind seine Hyperparameter und sein Ergebnis unbekannt. Seine Metriken, sein Log und seine Checkpoints bleiben erhalten.</translation>
    </message>
    <message>
        <source>Trial {trial} was ended after its last result, before it had saved a checkpoint of that step.</source>
        <translation>Trial {trial} wurde nach seinem letzten Ergebnis beendet, bevor er einen Checkpoint dieses Schritts gespeichert hatte.</translation>
    </message>
    <message>
        <source>The script exited before &apos;{name}&apos; had reached max_time, which is {limit}.</source>
        <translation>Das Skript endete, bevor „{name}“ max_time ({limit}) erreicht hatte.</translation>
    </message>
    <message>
        <source>The script exited before the searcher had finished with it.</source>
        <translation>Das Skript endete, bevor das Suchverfahren mit ihm fertig war.</translation>
    </message>
    <message>
        <source>Its experiment was stopped.</source>
        <translation>Sein Experiment wurde gestoppt.</translation>
    </message>
    <message>
        <source>Checkpoint {uuid} of trial {trial} is damaged or gone, so the trial goes on from step {steps} instead.</source>
        <translation>Checkpoint {uuid} von Trial {trial} ist beschädigt oder fehlt, daher macht der Trial stattdessen bei Schritt {steps} weiter.</translation>
    </message>
    <message>
        <source>Its run has ended, and the files that it wrote are being stored.</source>
        <translation>Sein Lauf ist beendet, und die Dateien, die er geschrieben hat, werden abgelegt.</translation>
    </message>
    <message>
        <source>It was killed by the user.</source>
        <translation>Er wurde vom Benutzer sofort beendet.</translation>
    </message>
    <message>
        <source>A trial&apos;s name and each of its tags can have {word} bytes, and its notes {notes}. It can have {tags} tags.</source>
        <translation>Der Name eines Trials und jedes seiner Tags dürfen {word} Bytes haben, seine Notizen {notes}. Er darf {tags} Tags haben.</translation>
    </message>
    <message>
        <source>Trial {id} has no stored checkpoint to start from.</source>
        <translation>Trial {id} hat keinen gespeicherten Checkpoint, von dem gestartet werden könnte.</translation>
    </message>
    <message>
        <source>It has not begun, so it has no hyperparameters yet.</source>
        <translation>Er hat nicht begonnen und hat daher noch keine Hyperparameter.</translation>
    </message>
    <message>
        <source>Restart {count}. {cause}</source>
        <translation>Neustart {count}. {cause}</translation>
    </message>
    <message>
        <source>It is tried again, as the user asked.</source>
        <translation>Er wird auf Wunsch des Benutzers erneut versucht.</translation>
    </message>
    <message>
        <source>It seems to have stalled: it has reported no new step for over {seconds} s.</source>
        <translation>Er scheint zu hängen: Seit über {seconds} s hat er keinen neuen Schritt gemeldet.</translation>
    </message>
    <message>
        <source>It was stopped by the user.</source>
        <translation>Er wurde vom Benutzer gestoppt.</translation>
    </message>
    <message>
        <source>There is no trial {id}.</source>
        <translation>Es gibt keinen Trial {id}.</translation>
    </message>
    <message>
        <source>a folder that begins with / or ~/, or a map of such folders by server</source>
        <translation>ein mit / oder ~/ beginnender Ordner oder eine Map solcher Ordner je Server</translation>
    </message>
    <message>
        <source>a list of NAME=value</source>
        <translation>eine Liste von NAME=Wert</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>a command, as text or as a list of arguments</source>
        <translation>ein Befehl als Text oder als Liste von Argumenten</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>eine ganze Zahl</translation>
    </message>
    <message>
        <source>a whole number, or one of {batches: N}, {records: N} and {epochs: N}</source>
        <translation>eine ganze Zahl oder eines von {batches: N}, {records: N} und {epochs: N}</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>eine Liste</translation>
    </message>
    <message>
        <source>a map of keys</source>
        <translation>eine Map mit Schlüsseln</translation>
    </message>
    <message>
        <source>a finite number</source>
        <translation>eine endliche Zahl</translation>
    </message>
    <message>
        <source>text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>a list of one or more values</source>
        <translation>eine Liste mit mindestens einem Wert</translation>
    </message>
    <message>
        <source>The view is too large to be saved, or its name has more than {most} bytes.</source>
        <translation>Die Ansicht ist zum Speichern zu groß, oder ihr Name hat mehr als {most} Bytes.</translation>
    </message>
    <message>
        <source>The request was not understood: {cause}</source>
        <translation>Die Anfrage wurde nicht verstanden: {cause}</translation>
    </message>
    <message>
        <source>searcher.operations() needs a length: set searcher.max_length in the config.</source>
        <translation>searcher.operations() braucht eine Länge: Setzen Sie searcher.max_length in der Konfiguration.</translation>
    </message>
    <message>
        <source>{request} is for the trial&apos;s first host alone.</source>
        <translation>{request} ist dem ersten Host des Trials vorbehalten.</translation>
    </message>
    <message>
        <source>There is no workspace at {path}. Check the path; `thresher run` or `thresher serve` would make one.</source>
        <translation>Unter {path} gibt es keinen Arbeitsbereich. Prüfen Sie den Pfad; `thresher run` oder `thresher serve` würde einen anlegen.</translation>
    </message>
    <message>
        <source>{path} already has a master: a window, or `thresher serve`.</source>
        <translation>{path} hat bereits einen Master: ein Fenster oder `thresher serve`.</translation>
    </message>
    <message>
        <source>HOME is not set. Name a workspace with --workspace or THRESHER_WORKSPACE.</source>
        <translation>HOME ist nicht gesetzt. Nennen Sie einen Arbeitsbereich mit --workspace oder THRESHER_WORKSPACE.</translation>
    </message>
    <message>
        <source>{path} cannot be the workspace: {cause}.</source>
        <translation>{path} ist als Arbeitsbereich nicht möglich: {cause}.</translation>
    </message>
    <message>
        <source>&lt;&lt; takes a map, or a list of maps.</source>
        <translation>&lt;&lt; erwartet eine Map oder eine Liste von Maps.</translation>
    </message>
    <message>
        <source>A key must be plain text. Put quotes around a value that starts with a brace.</source>
        <translation>Ein Schlüssel muss einfacher Text sein. Setzen Sie einen Wert, der mit einer geschweiften Klammer beginnt, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>This is a fence from Markdown. Remove it, and the one at the end.</source>
        <translation>Das ist eine Codeblock-Markierung aus Markdown. Entfernen Sie sie und auch die am Ende.</translation>
    </message>
    <message>
        <source>This is a no-break space, as from a web page. Type a plain space.</source>
        <translation>Das ist ein geschütztes Leerzeichen, etwa von einer Webseite. Tippen Sie ein normales Leerzeichen.</translation>
    </message>
    <message>
        <source>This text is not UTF-8. Save the file as UTF-8.</source>
        <translation>Dieser Text ist kein UTF-8. Speichern Sie die Datei als UTF-8.</translation>
    </message>
    <message>
        <source>The key {key} is given twice; the first is on line {line}.</source>
        <translation>Der Schlüssel {key} kommt zweimal vor, zuerst in Zeile {line}.</translation>
    </message>
    <message>
        <source>A config is one YAML document, and a second starts here.</source>
        <translation>Eine Konfiguration ist ein einziges YAML-Dokument, und hier beginnt ein zweites.</translation>
    </message>
    <message>
        <source>This is not valid YAML: {cause}.</source>
        <translation>Das ist kein gültiges YAML: {cause}.</translation>
    </message>
    <message>
        <source>This line is indented with a tab. YAML needs spaces.</source>
        <translation>Diese Zeile ist mit einem Tabulator eingerückt. YAML braucht Leerzeichen.</translation>
    </message>
    <message>
        <source>The tag {tag} is not supported. Write the value itself.</source>
        <translation>Das Tag {tag} wird nicht unterstützt. Schreiben Sie den Wert selbst.</translation>
    </message>
    <message>
        <source>Shown in lists. Without it, the name of the code&apos;s folder.</source>
        <translation>Erscheint in Listen. Ohne Angabe der Name des Code-Ordners.</translation>
    </message>
    <message>
        <source>Free text, shown with the experiment.</source>
        <translation>Freier Text, der beim Experiment angezeigt wird.</translation>
    </message>
    <message>
        <source>Groups experiments in the window and in lists.</source>
        <translation>Fasst Experimente im Fenster und in Listen zusammen.</translation>
    </message>
    <message>
        <source>Shown with the experiment.</source>
        <translation>Wird beim Experiment angezeigt.</translation>
    </message>
    <message>
        <source>What a trial runs, in a fresh copy of the code: text for `sh -c`, or a list of arguments.</source>
        <translation>Was ein Trial in einer frischen Kopie des Codes ausführt: Text für `sh -c` oder eine Liste von Argumenten.</translation>
    </message>
    <message>
        <source>A plain script gets the hyperparameters in this way, apart from those that the entrypoint names.</source>
        <translation>Auf diesem Weg erhält ein einfaches Skript die Hyperparameter, außer denen, die der Einstiegspunkt nennt.</translation>
    </message>
    <message>
        <source>Start only once the experiment with this id has completed.</source>
        <translation>Erst starten, wenn das Experiment mit dieser Nummer abgeschlossen ist.</translation>
    </message>
    <message>
        <source>Where a plain script&apos;s metrics are read.</source>
        <translation>Wo die Metriken eines einfachen Skripts gelesen werden.</translation>
    </message>
    <message>
        <source>A regular expression for its output, or a list of them. Each named group is a metric.</source>
        <translation>Ein regulärer Ausdruck für seine Ausgabe oder eine Liste davon. Jede benannte Gruppe ist eine Metrik.</translation>
    </message>
    <message>
        <source>The CSV file, or the folder of event files. It may have wildcards.</source>
        <translation>Die CSV-Datei oder der Ordner der Ereignisdateien. Platzhalterzeichen sind erlaubt.</translation>
    </message>
    <message>
        <source>For a script that does not say how far it is: the part of `max_length` between two results, in its unit.</source>
        <translation>Für ein Skript, das nicht sagt, wie weit es ist: der Teil von `max_length` zwischen zwei Ergebnissen, in dessen Einheit.</translation>
    </message>
    <message>
        <source>The files or folders that a plain script saves. Each new one becomes a checkpoint.</source>
        <translation>Die Dateien oder Ordner, die ein einfaches Skript speichert. Aus jedem neuen wird ein Checkpoint.</translation>
    </message>
    <message>
        <source>The arguments that make a plain script go on from a checkpoint.</source>
        <translation>Die Argumente, mit denen ein einfaches Skript von einem Checkpoint aus fortfährt.</translation>
    </message>
    <message>
        <source>Run the entrypoint through mpirun, with this many ranks on each host.</source>
        <translation>Den Einstiegspunkt über mpirun starten, mit so vielen Rängen je Host.</translation>
    </message>
    <message>
        <source>Each rank&apos;s OMP_NUM_THREADS. Without it, the ranks share the trial&apos;s cores.</source>
        <translation>OMP_NUM_THREADS jedes Rangs. Ohne Angabe teilen sich die Ränge die Kerne des Trials.</translation>
    </message>
    <message>
        <source>What stands for `mpirun`, with any options of your own.</source>
        <translation>Was anstelle von `mpirun` läuft, samt eigenen Optionen.</translation>
    </message>
    <message>
        <source>The code&apos;s folder, from the config&apos;s own. A folder on the command line goes before it.</source>
        <translation>Der Code-Ordner, relativ zum Ordner der Konfiguration. Ein Ordner auf der Kommandozeile hat Vorrang.</translation>
    </message>
    <message>
        <source>Paths in the code that are not copied, each with its folder on the servers, or a map of such folders by server.</source>
        <translation>Pfade im Code, die nicht kopiert werden, jeweils mit ihrem Ordner auf den Servern oder einer Map solcher Ordner je Server.</translation>
    </message>
    <message>
        <source>The search space.</source>
        <translation>Der Suchraum.</translation>
    </message>
    <message>
        <source>Handed to the script as `user_data`.</source>
        <translation>Wird dem Skript als `user_data` übergeben.</translation>
    </message>
    <message>
        <source>How often a trial that fails starts again from its newest checkpoint.</source>
        <translation>Wie oft ein fehlgeschlagener Trial von seinem neuesten Checkpoint neu startet.</translation>
    </message>
    <message>
        <source>Seconds that a trial has to exit once asked, before it gets SIGTERM.</source>
        <translation>Sekunden, die ein Trial nach Aufforderung zum Beenden hat, bevor er SIGTERM bekommt.</translation>
    </message>
    <message>
        <source>Seconds without a new step after which a trial is restarted. Without it, a stall is only flagged.</source>
        <translation>Sekunden ohne neuen Schritt, nach denen ein Trial neu gestartet wird. Ohne Angabe wird ein Hängen nur angezeigt.</translation>
    </message>
    <message>
        <source>The megabytes of a trial&apos;s log that are kept: half from its start, and half from its end.</source>
        <translation>Wie viele Megabyte vom Log eines Trials erhalten bleiben: je zur Hälfte vom Anfang und vom Ende.</translation>
    </message>
    <message>
        <source>The megabytes of a run&apos;s outputs that are kept. The largest files are left out first. Without it, all are kept.</source>
        <translation>Wie viele Megabyte der Ausgaben eines Laufs aufbewahrt werden. Die größten Dateien entfallen zuerst. Ohne Angabe bleiben alle.</translation>
    </message>
    <message>
        <source>Built-in loops: save after a validation that is the experiment&apos;s best, after all, or after none.</source>
        <translation>Eingebaute Schleifen: nach der bisher besten Validierung des Experiments speichern, nach jeder oder nach keiner.</translation>
    </message>
    <message>
        <source>Built-in loops: validate this often, as well as at each rung.</source>
        <translation>Eingebaute Schleifen: in diesem Abstand validieren, zusätzlich zu jeder Stufe.</translation>
    </message>
    <message>
        <source>Built-in loops: save this often, as well as at each rung and pause.</source>
        <translation>Eingebaute Schleifen: in diesem Abstand speichern, zusätzlich zu jeder Stufe und Pause.</translation>
    </message>
    <message>
        <source>Built-in loops: batches between reports of training metrics.</source>
        <translation>Eingebaute Schleifen: Batches zwischen zwei Meldungen der Trainingsmetriken.</translation>
    </message>
    <message>
        <source>Built-in loops: validate at step 0.</source>
        <translation>Eingebaute Schleifen: bei Schritt 0 validieren.</translation>
    </message>
    <message>
        <source>Built-in loops: the size of an epoch in lengths. 0 means the training set.</source>
        <translation>Eingebaute Schleifen: die Größe einer Epoche in Längenangaben. 0 steht für den Trainingsdatensatz.</translation>
    </message>
    <message>
        <source>How trials are chosen and cut.</source>
        <translation>Wie Trials gewählt und aussortiert werden.</translation>
    </message>
    <message>
        <source>How long a trial trains in full. ASHA needs this, or `time_metric` with `max_time`.</source>
        <translation>Wie lange ein Trial voll trainiert. ASHA braucht dies oder `time_metric` mit `max_time`.</translation>
    </message>
    <message>
        <source>How many trials to draw.</source>
        <translation>Wie viele Trials gezogen werden.</translation>
    </message>
    <message>
        <source>How many trials may run at once. 0 leaves it to the searcher.</source>
        <translation>Wie viele Trials gleichzeitig laufen dürfen. 0 überlässt es dem Suchverfahren.</translation>
    </message>
    <message>
        <source>One trial in this many passes a rung, and each rung is this many times longer than the last.</source>
        <translation>Einer von so vielen Trials besteht eine Stufe, und jede Stufe ist um diesen Faktor länger als die vorige.</translation>
    </message>
    <message>
        <source>Stop weak trials for good at a rung, instead of pausing them for a later promotion.</source>
        <translation>Schwache Trials auf einer Stufe endgültig stoppen, statt sie für eine spätere Beförderung zu pausieren.</translation>
    </message>
    <message>
        <source>A validation metric that says how far a trial has come. Selects the stopping rule.</source>
        <translation>Eine Validierungsmetrik, die angibt, wie weit ein Trial ist. Wählt die Stoppregel.</translation>
    </message>
    <message>
        <source>The value of `time_metric` at full length.</source>
        <translation>Der Wert von `time_metric` bei voller Länge.</translation>
    </message>
    <message>
        <source>The rungs of the one bracket.</source>
        <translation>Die Stufen des einzigen Brackets.</translation>
    </message>
    <message>
        <source>How many gentler brackets run beside the one that cuts earliest.</source>
        <translation>Wie viele mildere Brackets neben dem laufen, das am frühesten aussortiert.</translation>
    </message>
    <message>
        <source>The most rungs in a bracket.</source>
        <translation>Die Höchstzahl der Stufen in einem Bracket.</translation>
    </message>
    <message>
        <source>The rung count of each bracket, in place of `mode` and `max_rungs`.</source>
        <translation>Die Stufenzahl jedes Brackets, anstelle von `mode` und `max_rungs`.</translation>
    </message>
    <message>
        <source>Start every trial from this trial&apos;s newest checkpoint.</source>
        <translation>Jeden Trial vom neuesten Checkpoint dieses Trials starten.</translation>
    </message>
    <message>
        <source>Start every trial from this checkpoint.</source>
        <translation>Jeden Trial von diesem Checkpoint starten.</translation>
    </message>
    <message>
        <source>Slots for each trial: on one machine if any has that many, else on several.</source>
        <translation>Slots je Trial: auf einem Rechner, wenn einer so viele hat, sonst auf mehreren.</translation>
    </message>
    <message>
        <source>The most slots that the experiment holds at once.</source>
        <translation>Wie viele Slots das Experiment höchstens gleichzeitig belegt.</translation>
    </message>
    <message>
        <source>Its share of the slots, among experiments of its priority.</source>
        <translation>Sein Anteil an den Slots unter den Experimenten gleicher Priorität.</translation>
    </message>
    <message>
        <source>1 is the most urgent. It takes slots from higher numbers.</source>
        <translation>1 ist am dringendsten und nimmt höheren Zahlen Slots weg.</translation>
    </message>
    <message>
        <source>Run only on servers with this label.</source>
        <translation>Nur auf Servern mit diesem Label laufen.</translation>
    </message>
    <message>
        <source>Never spread a trial over several machines.</source>
        <translation>Einen Trial nie auf mehrere Rechner verteilen.</translation>
    </message>
    <message>
        <source>For `shared_fs`: a folder that the servers share.</source>
        <translation>Für `shared_fs`: ein gemeinsamer Ordner der Server.</translation>
    </message>
    <message>
        <source>For `shared_fs`: a folder within `host_path`.</source>
        <translation>Für `shared_fs`: ein Ordner innerhalb von `host_path`.</translation>
    </message>
    <message>
        <source>For `s3` and `gcs`: its name.</source>
        <translation>Für `s3` und `gcs`: sein Name.</translation>
    </message>
    <message>
        <source>For `s3` and `gcs`: a folder in the bucket. Nothing outside it is touched.</source>
        <translation>Für `s3` und `gcs`: ein Ordner im Bucket. Außerhalb davon wird nichts angerührt.</translation>
    </message>
    <message>
        <source>For `s3`: the address of a service other than Amazon&apos;s.</source>
        <translation>Für `s3`: die Adresse eines anderen Dienstes als des von Amazon.</translation>
    </message>
    <message>
        <source>For `s3`, with `secret_key`. Without them, each server&apos;s own credentials are used.</source>
        <translation>Für `s3`, mit `secret_key`. Ohne sie gelten die eigenen Zugangsdaten jedes Servers.</translation>
    </message>
    <message>
        <source>For `s3`, with `access_key`.</source>
        <translation>Für `s3`, mit `access_key`.</translation>
    </message>
    <message>
        <source>Keep this many of each trial&apos;s newest checkpoints.</source>
        <translation>So viele der neuesten Checkpoints jedes Trials behalten.</translation>
    </message>
    <message>
        <source>Keep this many of each trial&apos;s best checkpoints.</source>
        <translation>So viele der besten Checkpoints jedes Trials behalten.</translation>
    </message>
    <message>
        <source>Keep this many of the experiment&apos;s best checkpoints.</source>
        <translation>So viele der besten Checkpoints des Experiments behalten.</translation>
    </message>
    <message>
        <source>Set for every trial: a list of `NAME=value`, or such lists under `cpu` and `cuda`.</source>
        <translation>Für jeden Trial gesetzt: eine Liste von `NAME=value` oder solche Listen unter `cpu` und `cuda`.</translation>
    </message>
    <message>
        <source>Trials run in this container: a name in a registry, the path of a SIF file, or either under `cpu` and `cuda`.</source>
        <translation>Trials laufen in diesem Container: ein Name in einer Registry, der Pfad einer SIF-Datei oder eines davon unter `cpu` und `cuda`.</translation>
    </message>
    <message>
        <source>Pull the image although the server has one of that name.</source>
        <translation>Das Image laden, obwohl der Server eines dieses Namens hat.</translation>
    </message>
    <message>
        <source>For a private registry: a map with `username`, `password` and `serveraddress`.</source>
        <translation>Für eine private Registry: eine Map mit `username`, `password` und `serveraddress`.</translation>
    </message>
    <message>
        <source>The server&apos;s folders that the container sees: a list of maps with `host_path`, `container_path` and `read_only`.</source>
        <translation>Die Ordner des Servers, die der Container sieht: eine Liste von Maps mit `host_path`, `container_path` und `read_only`.</translation>
    </message>
    <message>
        <source>Is sent a message when the search ends, fails or stalls.</source>
        <translation>Erhält eine Nachricht, wenn die Suche endet, fehlschlägt oder hängt.</translation>
    </message>
    <message>
        <source>The form of that message. `auto` tells it from the URL.</source>
        <translation>Die Form dieser Nachricht. `auto` erkennt sie an der URL.</translation>
    </message>
    <message>
        <source>Only these of `ended`, `failed` and `stalled`.</source>
        <translation>Nur diese von `ended`, `failed` und `stalled`.</translation>
    </message>
    <message>
        <source>Decides every draw and trial seed. Without it, one is chosen at submission.</source>
        <translation>Bestimmt jede Ziehung und jeden Trial-Seed. Ohne Angabe wird beim Einreichen einer gewählt.</translation>
    </message>
    <message>
        <source>PyTorchTrial: batches for each step of the optimizers.</source>
        <translation>PyTorchTrial: Batches je Schritt der Optimierer.</translation>
    </message>
    <message>
        <source>PyTorchTrial: average those batches&apos; gradients, and do not add them.</source>
        <translation>PyTorchTrial: die Gradienten dieser Batches mitteln statt addieren.</translation>
    </message>
    <message>
        <source>PyTorchTrial: average training metrics over the ranks.</source>
        <translation>PyTorchTrial: Trainingsmetriken über die Ränge mitteln.</translation>
    </message>
    <message>
        <source>PyTorchTrial: any but O0 trains under autocast.</source>
        <translation>PyTorchTrial: Außer bei O0 wird mit Autocast trainiert.</translation>
    </message>
    <message>
        <source>What is drawn.</source>
        <translation>Was gezogen wird.</translation>
    </message>
    <message>
        <source>The value.</source>
        <translation>Der Wert.</translation>
    </message>
    <message>
        <source>The values to pick from.</source>
        <translation>Die Werte, die zur Wahl stehen.</translation>
    </message>
    <message>
        <source>The lower end; for `log`, its exponent.</source>
        <translation>Die Untergrenze; bei `log` ihr Exponent.</translation>
    </message>
    <message>
        <source>The base of the exponents.</source>
        <translation>Die Basis der Exponenten.</translation>
    </message>
    <message>
        <source>Only trials with this value of another hyperparameter get it. A list means any of its values.</source>
        <translation>Nur Trials mit diesem Wert eines anderen Hyperparameters erhalten ihn. Eine Liste meint jeden ihrer Werte.</translation>
    </message>
    <message>
        <source>Where the agent, its journals and its checkpoints are kept. By default `~/.local/state/thresher`.</source>
        <translation>Wo der Agent, seine Journale und seine Checkpoints liegen. Standard ist `~/.local/state/thresher`.</translation>
    </message>
    <message>
        <source>No trial starts while the checkpoints there take this many gigabytes.</source>
        <translation>Kein Trial startet, solange die Checkpoints dort so viele Gigabyte belegen.</translation>
    </message>
    <message>
        <source>The interpreter that `python` and `python3` mean in a trial.</source>
        <translation>Der Interpreter, für den `python` und `python3` in einem Trial stehen.</translation>
    </message>
    <message>
        <source>Commands that `bash` runs before each trial, after `/etc/profile`, as in `module load cuda &amp;&amp; . ~/venv/bin/activate`.</source>
        <translation>Befehle, die `bash` vor jedem Trial nach `/etc/profile` ausführt, etwa `module load cuda &amp;&amp; . ~/venv/bin/activate`.</translation>
    </message>
    <message>
        <source>Variables for every trial. Set one with `env.NAME=value`.</source>
        <translation>Variablen für jeden Trial. Setzen Sie eine mit `env.NAME=value`.</translation>
    </message>
    <message>
        <source>Sets `http_proxy` and `https_proxy`, in both cases, for every trial.</source>
        <translation>Setzt `http_proxy` und `https_proxy`, klein- und großgeschrieben, für jeden Trial.</translation>
    </message>
    <message>
        <source>The server takes only experiments with this `resources.agent_label`.</source>
        <translation>Der Server nimmt nur Experimente mit diesem `resources.agent_label` an.</translation>
    </message>
    <message>
        <source>The GPUs that trials may use, by UUID or as `nvidia-smi` numbers them. By default all.</source>
        <translation>Die GPUs, die Trials nutzen dürfen, per UUID oder Nummer laut `nvidia-smi`. Standard: alle.</translation>
    </message>
    <message>
        <source>No trial starts that would leave fewer GPUs idle.</source>
        <translation>Kein Trial startet, wenn danach weniger GPUs frei blieben.</translation>
    </message>
    <message>
        <source>How many trials share each GPU. By default 1.</source>
        <translation>Wie viele Trials sich eine GPU teilen. Standard: 1.</translation>
    </message>
    <message>
        <source>Seconds that a GPU is left alone after somebody else has used it. By default 30.</source>
        <translation>Sekunden, die eine GPU ungenutzt bleibt, nachdem jemand anderes sie verwendet hat. Standard: 30.</translation>
    </message>
    <message>
        <source>Offer this many CPU slots, instead of GPUs or a slot per core.</source>
        <translation>So viele CPU-Slots anbieten, statt GPUs oder eines Slots je Kern.</translation>
    </message>
    <message>
        <source>The network interface for trials that span servers. By default, the first that reaches the others.</source>
        <translation>Die Netzwerkschnittstelle für Trials über mehrere Server. Standard: die erste, die die anderen erreicht.</translation>
    </message>
</context>
<context>
    <name>ParallelPainter</name>
    <message>
        <source>none</source>
        <translation>ohne</translation>
    </message>
</context>
<context>
    <name>Places</name>
    <message>
        <source>Start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>Alle Trials</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>Downloads</translation>
    </message>
</context>
<context>
    <name>Preview</name>
    <message>
        <source>It is no PNG, JPEG, GIF, WebP or BMP image.</source>
        <translation>Es ist kein PNG-, JPEG-, GIF-, WebP- oder BMP-Bild.</translation>
    </message>
    <message>
        <source>It has %1 by %2 pixels. The window shows images of up to %3 million.</source>
        <translation>Es hat %1 mal %2 Pixel. Das Fenster zeigt Bilder mit bis zu %3 Millionen.</translation>
    </message>
    <message>
        <source>The image is damaged.</source>
        <translation>Das Bild ist beschädigt.</translation>
    </message>
    <message>
        <source>The histogram has no values.</source>
        <translation>Das Histogramm hat keine Werte.</translation>
    </message>
    <message>
        <source>The histogram&apos;s edges and counts do not fit together.</source>
        <translation>Die Grenzen und Anzahlen des Histogramms passen nicht zusammen.</translation>
    </message>
    <message>
        <source>The first %1 of %2 rows, and %3 of %4 columns</source>
        <translation>Die ersten %1 von %2 Zeilen und %3 von %4 Spalten</translation>
    </message>
    <message>
        <source>There is no preview for this kind of file.</source>
        <translation>Für diese Art von Datei gibt es keine Vorschau.</translation>
    </message>
    <message>
        <source>The file is damaged.</source>
        <translation>Die Datei ist beschädigt.</translation>
    </message>
    <message>
        <source>The first %1 of %2</source>
        <translation>Die ersten %1 von %2</translation>
    </message>
    <message>
        <source>It takes %1. The window shows files of up to %2.</source>
        <translation>Die Datei belegt %1. Das Fenster zeigt Dateien bis %2.</translation>
    </message>
    <message>
        <source>It is on %1, which is offline.</source>
        <translation>Die Datei liegt auf %1, und dieser Server ist offline.</translation>
    </message>
    <message>
        <source>Its file is missing, or has changed since it was stored.</source>
        <translation>Die Datei fehlt oder wurde seit dem Speichern verändert.</translation>
    </message>
</context>
<context>
    <name>Problems</name>
    <message>
        <source>Take them as real values</source>
        <translation>Als wirkliche Werte nehmen</translation>
    </message>
    <message>
        <source>Maximise it</source>
        <translation>Maximieren</translation>
    </message>
    <message>
        <source>Minimise it</source>
        <translation>Minimieren</translation>
    </message>
    <message>
        <source>No hyperparameter varies, so all %1 trials would train the same values.</source>
        <translation>Kein Hyperparameter variiert, daher würden alle %1 Trials dieselben Werte trainieren.</translation>
    </message>
    <message>
        <source>Run a single trial</source>
        <translation>Nur einen Trial ausführen</translation>
    </message>
</context>
<context>
    <name>ReadoutWords</name>
    <message>
        <source>%1 (raw %2)</source>
        <translation>%1 (roh %2)</translation>
    </message>
    <message>
        <source>%1 (best)</source>
        <translation>%1 (bester)</translation>
    </message>
</context>
<context>
    <name>ReportCharts</name>
    <message>
        <source>Coloured by %1:</source>
        <translation>Gefärbt nach %1:</translation>
    </message>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>… und %n mehr.</numerusform>
            <numerusform>… und %n weitere.</numerusform>
        </translation>
    </message>
    <message>
        <source>These trials have reported no metrics.</source>
        <translation>Diese Trials haben keine Metriken gemeldet.</translation>
    </message>
    <message>
        <source>At a chart&apos;s edge, an arrow marks a curve that leaves the scale, a cross a value that is not finite, and a triangle a restart.</source>
        <translation>Am Rand eines Diagramms zeigt ein Pfeil eine Kurve, die die Skala verlässt, ein Kreuz einen nicht endlichen Wert und ein Dreieck einen Neustart.</translation>
    </message>
    <message numerus="yes">
        <source>%n more chart(s) left out, to keep this file small.</source>
        <translation>
            <numerusform>%n weiteres Diagramm ausgelassen, damit die Datei klein bleibt.</numerusform>
            <numerusform>%n weitere Diagramme ausgelassen, damit die Datei klein bleibt.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportMedia</name>
    <message numerus="yes">
        <source>… and %n more character(s).</source>
        <translation>
            <numerusform>… und %n weiteres Zeichen.</numerusform>
            <numerusform>… und %n weitere Zeichen.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n more row(s).</source>
        <translation>
            <numerusform>… und %n weitere Zeile.</numerusform>
            <numerusform>… und %n weitere Zeilen.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, at step %2</source>
        <translation>%1, bei Schritt %2</translation>
    </message>
    <message>
        <source>Only the first %1 trials with media are shown.</source>
        <translation>Nur die ersten %1 Trials mit Medien sind zu sehen.</translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) of earlier steps left out.</source>
        <translation>
            <numerusform>%n Element früherer Schritte ausgelassen.</numerusform>
            <numerusform>%n Elemente früherer Schritte ausgelassen.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n sound(s) or video(s) left out.</source>
        <translation>
            <numerusform>%n Ton oder Video ausgelassen.</numerusform>
            <numerusform>%n Töne oder Videos ausgelassen.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 names or %2 of one step.</source>
        <translation>
            <numerusform>%n Element ausgelassen: mehr als %1 Namen oder %2 je Schritt.</numerusform>
            <numerusform>%n Elemente ausgelassen: mehr als %1 Namen oder %2 je Schritt.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n item(s) left out, beyond %1 each or %2 in all.</source>
        <translation>
            <numerusform>%n Element ausgelassen: mehr als %1 einzeln oder %2 insgesamt.</numerusform>
            <numerusform>%n Elemente ausgelassen: mehr als %1 einzeln oder %2 insgesamt.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ReportWriter</name>
    <message>
        <source>Written by Thresher on %1.</source>
        <translation>Von Thresher erstellt am %1.</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Best trial</source>
        <translation>Bester Trial</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>Fehlschläge</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Ranked by the lowest %1</source>
        <translation>Gereiht nach niedrigstem %1</translation>
    </message>
    <message>
        <source>Ranked by the highest %1</source>
        <translation>Gereiht nach höchstem %1</translation>
    </message>
    <message>
        <source>Values at epoch %1</source>
        <translation>Werte bei Epoche %1</translation>
    </message>
    <message>
        <source>Values at step %1</source>
        <translation>Werte bei Schritt %1</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Trials: %1</source>
        <translation>Trials: %1</translation>
    </message>
    <message numerus="yes">
        <source>… and %n more.</source>
        <translation>
            <numerusform>… und %n mehr.</numerusform>
            <numerusform>… und %n weitere.</numerusform>
        </translation>
    </message>
    <message>
        <source>Code: %1</source>
        <translation>Code: %1</translation>
    </message>
    <message>
        <source>The same in all</source>
        <translation>Bei allen gleich</translation>
    </message>
</context>
<context>
    <name>RungBox</name>
    <message>
        <source>cut-off %1</source>
        <translation>Schwelle %1</translation>
    </message>
</context>
<context>
    <name>SideBySide</name>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>Optionen</translation>
    </message>
</context>
<context>
    <name>State</name>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>Stopping</source>
        <translation>Stoppt</translation>
    </message>
    <message>
        <source>Completed</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Canceled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Läuft</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
</context>
<context>
    <name>TrialFilter</name>
    <message>
        <source>All terms must hold, so there is no “or”. For several values, write model=cnn,vit.</source>
        <translation>Alle Bedingungen müssen gelten, also gibt es kein „or“. Für mehrere Werte schreiben Sie model=cnn,vit.</translation>
    </message>
    <message>
        <source>There is no column “%1”.</source>
        <translation>Es gibt keine Spalte „%1“.</translation>
    </message>
    <message>
        <source>“%1” is no number to compare %2 with.</source>
        <translation>„%1“ ist keine Zahl, mit der sich %2 vergleichen ließe.</translation>
    </message>
    <message>
        <source>%1 is never “%2”.</source>
        <translation>%1 ist nie „%2“.</translation>
    </message>
</context>
<context>
    <name>TrialGroups</name>
    <message>
        <source>none</source>
        <translation>ohne</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>Alle Trials</translation>
    </message>
</context>
<context>
    <name>Widgets</name>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>Behalten</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>Thresher&apos;s window: runs searches and charts them.</source>
        <translation>Das Fenster von Thresher: führt Suchen aus und stellt sie grafisch dar.</translation>
    </message>
    <message>
        <source>The data folder.</source>
        <translation>Der Datenordner.</translation>
    </message>
    <message>
        <source>Start the demo search.</source>
        <translation>Die Demo-Suche starten.</translation>
    </message>
    <message>
        <source>A config, a script or a project&apos;s folder to open.</source>
        <translation>Eine Konfiguration, ein Skript oder ein Projektordner zum Öffnen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AboutDialog</name>
    <message>
        <source>About Thresher</source>
        <translation>Über Thresher</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>Lizenzen</translation>
    </message>
    <message>
        <source>Thresher&apos;s licence</source>
        <translation>Threshers Lizenz</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>Bibliotheken</translation>
    </message>
    <message>
        <source>Version %1, with Qt %2 on %3</source>
        <translation>Version %1, mit Qt %2 auf %3</translation>
    </message>
    <message>
        <source>Thresher is under the Apache License 2.0. This window uses Qt, under the LGPL 3.0, and Qt Charts, under the GPL 3.0. So the window can be passed on only under the GPL 3.0, with its source. Nothing that your code links or imports depends on Qt.</source>
        <translation>Thresher steht unter der Apache License 2.0. Dieses Fenster nutzt Qt unter der LGPL 3.0 und Qt Charts unter der GPL 3.0. Es darf daher nur unter der GPL 3.0 und mit seinem Quelltext weitergegeben werden. Nichts, was Ihr Code linkt oder importiert, hängt von Qt ab.</translation>
    </message>
    <message>
        <source>It comes with no warranty. The demo&apos;s images are from Zalando Research&apos;s Fashion-MNIST, under the MIT licence.</source>
        <translation>Es gibt keine Gewährleistung. Die Bilder der Demo stammen aus Fashion-MNIST von Zalando Research, unter der MIT-Lizenz.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AddServerWizard</name>
    <message numerus="yes">
        <source>%1 is added, with %n %2 slot(s).</source>
        <translation>
            <numerusform>%1 ist hinzugefügt, mit %n %2-Slot.</numerusform>
            <numerusform>%1 ist hinzugefügt, mit %n %2-Slots.</numerusform>
        </translation>
    </message>
    <message>
        <source>It is ready for trials.</source>
        <translation>Er ist bereit für Trials.</translation>
    </message>
    <message>
        <source>Read the warnings below before you start a search.</source>
        <translation>Lesen Sie die Warnungen unten, bevor Sie eine Suche starten.</translation>
    </message>
    <message>
        <source>Experiments now run on your servers. This machine runs only the demo, and what you start with “On this machine” ticked.</source>
        <translation>Experimente laufen jetzt auf Ihren Servern. Dieser Rechner führt nur noch die Demo aus und das, was Sie mit „Auf diesem Rechner“ starten.</translation>
    </message>
    <message>
        <source>In your ssh config</source>
        <translation>In Ihrer ssh-Konfiguration</translation>
    </message>
    <message>
        <source>Add a server</source>
        <translation>Server hinzufügen</translation>
    </message>
    <message>
        <source>SSH name</source>
        <translation>SSH-Name</translation>
    </message>
    <message>
        <source>gpu-a, or me@gpu-a.lab</source>
        <translation>gpu-a oder me@gpu-a.lab</translation>
    </message>
    <message>
        <source>1  Name</source>
        <translation>1  Name</translation>
    </message>
    <message>
        <source>2  Settings</source>
        <translation>2  Einstellungen</translation>
    </message>
    <message>
        <source>3  Install</source>
        <translation>3  Installation</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Type what you would after ssh. Thresher logs in as you do, and puts a small agent in your home folder there. It needs no root and opens no port.</source>
        <translation>Geben Sie ein, was Sie nach ssh tippen würden. Thresher meldet sich an wie Sie und legt dort einen kleinen Agenten in Ihren Home-Ordner. Er braucht kein root und öffnet keinen Port.</translation>
    </message>
    <message>
        <source>All of these may stay empty, and can be changed later.</source>
        <translation>Alle Felder dürfen leer bleiben und lassen sich später ändern.</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>%1 is added. Jobs are submitted as trials need them.</source>
        <translation>%1 ist hinzugefügt. Jobs werden eingereicht, wenn Trials sie brauchen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AddTrialDialog</name>
    <message>
        <source>Add a trial</source>
        <translation>Trial hinzufügen</translation>
    </message>
    <message>
        <source>It trains in full, besides the search&apos;s own. What you leave empty is drawn.</source>
        <translation>Er trainiert vollständig, neben denen der Suche. Was Sie leer lassen, wird gezogen.</translation>
    </message>
    <message>
        <source>Add it</source>
        <translation>Hinzufügen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AllTrialsPage</name>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>Alle Trials</translation>
    </message>
    <message numerus="yes">
        <source>%n chosen experiment(s)</source>
        <translation>
            <numerusform>%n gewähltes Experiment</numerusform>
            <numerusform>%n gewählte Experimente</numerusform>
        </translation>
    </message>
    <message>
        <source>All experiments</source>
        <translation>Alle Experimente</translation>
    </message>
    <message numerus="yes">
        <source>%Ln trial(s)</source>
        <translation>
            <numerusform>%Ln Trial</numerusform>
            <numerusform>%Ln Trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %Ln trial(s)</source>
        <translation>
            <numerusform>%1 von %Ln Trial</numerusform>
            <numerusform>%1 von %Ln Trials</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>%1 ausgewählt</translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>Kein Trial passt</translation>
    </message>
    <message>
        <source>No trials yet</source>
        <translation>Noch keine Trials</translation>
    </message>
    <message>
        <source>The trials and jobs of all experiments that are not archived show here.</source>
        <translation>Hier stehen die Trials und Jobs aller Experimente, die nicht archiviert sind.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AnnotationForm</name>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Labels</translation>
    </message>
    <message>
        <source>With commas between them</source>
        <translation>Durch Kommas getrennt</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Saved as you type</source>
        <translation>Wird beim Tippen gespeichert</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AppContext</name>
    <message>
        <source>Download finished</source>
        <translation>Download fertig</translation>
    </message>
    <message>
        <source>Download failed</source>
        <translation>Download fehlgeschlagen</translation>
    </message>
    <message>
        <source>“%1” has completed</source>
        <translation>„%1“ ist fertig</translation>
    </message>
    <message>
        <source>“%1” has failed</source>
        <translation>„%1“ ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>“%1” has paused itself</source>
        <translation>„%1“ hat sich selbst pausiert</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AttachDialog</name>
    <message>
        <source>Use a master on a server</source>
        <translation>Master auf einem Server nutzen</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>An SSH name, or tcp://host:port</source>
        <translation>Ein SSH-Name oder tcp://host:port</translation>
    </message>
    <message>
        <source>Its key</source>
        <translation>Sein Schlüssel</translation>
    </message>
    <message>
        <source>For tcp: from “thresher key” there</source>
        <translation>Für tcp: aus „thresher key“ dort</translation>
    </message>
    <message>
        <source>Program there</source>
        <translation>Programm dort</translation>
    </message>
    <message>
        <source>Workspace there</source>
        <translation>Arbeitsbereich dort</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>Der Standard</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>Detach</source>
        <translation>Trennen</translation>
    </message>
    <message>
        <source>This window and the command line then show that master&apos;s experiments. Yours stay here, and are back when you detach.</source>
        <translation>Dieses Fenster und die Kommandozeile zeigen dann die Experimente jenes Masters. Ihre bleiben hier und sind nach dem Trennen wieder da.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::AwaySummary</name>
    <message>
        <source>While you were away</source>
        <translation>Während Sie fort waren</translation>
    </message>
    <message>
        <source>“%1”: %2, %3, %4.</source>
        <translation>„%1“: %2, %3, %4.</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) completed</source>
        <translation>
            <numerusform>%n Trial abgeschlossen</numerusform>
            <numerusform>%n Trials abgeschlossen</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n were cut</source>
        <translation>
            <numerusform>%n aussortiert</numerusform>
            <numerusform>%n aussortiert</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n fehlgeschlagen</numerusform>
            <numerusform>%n fehlgeschlagen</numerusform>
        </translation>
    </message>
    <message>
        <source>The best is now trial %1, with %2.</source>
        <translation>Der beste ist jetzt Trial %1, mit %2.</translation>
    </message>
    <message>
        <source>It has ended.</source>
        <translation>Es ist beendet.</translation>
    </message>
    <message>
        <source>It is at %1.</source>
        <translation>Es steht bei %1.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::BlockPalette</name>
    <message>
        <source>Blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Searchers</source>
        <translation>Suchverfahren</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>Ressourcen</translation>
    </message>
    <message>
        <source>Slots per trial</source>
        <translation>Slots je Trial</translation>
    </message>
    <message>
        <source>Slot limit</source>
        <translation>Slot-Limit</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Server label</source>
        <translation>Server-Label</translation>
    </message>
    <message>
        <source>Restarts</source>
        <translation>Neustarts</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Seed</translation>
    </message>
    <message>
        <source>Best so far</source>
        <translation>Bisher bester</translation>
    </message>
    <message>
        <source>Unused options</source>
        <translation>Freie Optionen</translation>
    </message>
    <message>
        <source>Take the values of the best trial of “%1”.</source>
        <translation>Die Werte des besten Trials von „%1“ übernehmen.</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>Start every trial from the best checkpoint of “%1”.</source>
        <translation>Jeden Trial vom besten Checkpoint von „%1“ starten.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CatalogGroups</name>
    <message>
        <source>Grouping</source>
        <translation>Gruppierung</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>Keine Gruppen</translation>
    </message>
    <message>
        <source>Average over seeds</source>
        <translation>Über Seeds mitteln</translation>
    </message>
    <message>
        <source>Group by experiment</source>
        <translation>Nach Experiment gruppieren</translation>
    </message>
    <message>
        <source>Group by experiment&apos;s name</source>
        <translation>Nach Experimentname gruppieren</translation>
    </message>
    <message>
        <source>All in one group</source>
        <translation>Alle in einer Gruppe</translation>
    </message>
    <message>
        <source>Group by a column…</source>
        <translation>Nach einer Spalte gruppieren…</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>Größer ist besser</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Länge</translation>
    </message>
    <message>
        <source>Results, at any length</source>
        <translation>Ergebnisse, bei jeder Länge</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>Nach %1 gruppieren</translation>
    </message>
    <message>
        <source>Too many trials to group</source>
        <translation>Zu viele Trials zum Gruppieren</translation>
    </message>
    <message>
        <source>Choose a project, or filter them down to %1.</source>
        <translation>Wählen Sie ein Projekt, oder filtern Sie auf höchstens %1.</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>Bei Epoche %1</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>Bei Schritt %1</translation>
    </message>
    <message>
        <source>Groups the trials that differ only in hyperparameters or options with “seed” in their name</source>
        <translation>Fasst Trials zusammen, die sich nur in Hyperparametern oder Optionen mit „seed“ im Namen unterscheiden</translation>
    </message>
    <message>
        <source>These experiments count their lengths differently</source>
        <translation>Diese Experimente zählen ihre Länge verschieden</translation>
    </message>
    <message>
        <source>Choose a project or some experiments, or compare the results at any length.</source>
        <translation>Wählen Sie ein Projekt oder einige Experimente, oder vergleichen Sie die Ergebnisse bei beliebiger Länge.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CatalogTable</name>
    <message>
        <source>All trials</source>
        <translation>Alle Trials</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>In TensorBoard öffnen</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each may save first, and its search goes on.</source>
        <translation>
            <numerusform>%n Trial stoppen? Er darf vorher speichern, und seine Suche läuft weiter.</numerusform>
            <numerusform>%n Trials stoppen? Jeder darf vorher speichern, und seine Suche läuft weiter.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::ChartGrid</name>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CheckpointTable</name>
    <message>
        <source>Trial %1, step %2</source>
        <translation>Trial %1, Schritt %2</translation>
    </message>
    <message>
        <source>It is the trial&apos;s best checkpoint.</source>
        <translation>Es ist der beste Checkpoint des Trials.</translation>
    </message>
    <message>
        <source>It is not the trial&apos;s best checkpoint, which is: %1</source>
        <translation>Es ist nicht der beste Checkpoint des Trials. Der beste ist: %1</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Trial</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Ergebnis</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>Gespeichert</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>Bucket</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>Beschädigt</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>Gelöscht</translation>
    </message>
    <message>
        <source>Register as a model</source>
        <translation>Als Modell registrieren</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>Registrieren</translation>
    </message>
    <message>
        <source>Name a new model, or pick one to add a version to. Clean-up never removes a registered checkpoint.</source>
        <translation>Benennen Sie ein neues Modell oder wählen Sie eines, das eine neue Version bekommt. Das Aufräumen entfernt nie einen registrierten Checkpoint.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CheckpointsPane</name>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>Download…</translation>
    </message>
    <message>
        <source>Warm-start</source>
        <translation>Warmstart</translation>
    </message>
    <message>
        <source>Register…</source>
        <translation>Registrieren…</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>Neuester</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Angeheftet</translation>
    </message>
    <message>
        <source>Registered</source>
        <translation>Registriert</translation>
    </message>
    <message>
        <source>No stored checkpoint</source>
        <translation>Kein Checkpoint gespeichert</translation>
    </message>
    <message>
        <source>The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>Die Schlüssel checkpoint_storage.save_* bestimmen, welche erhalten bleiben.</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Lösen</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Anheften</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColourLegend</name>
    <message>
        <source>Colour</source>
        <translation>Farbe</translation>
    </message>
    <message>
        <source>Colour by %1</source>
        <translation>Farbe nach %1</translation>
    </message>
    <message>
        <source>By rank, from %1 to %2</source>
        <translation>Nach Rang, von %1 bis %2</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColumnBox</name>
    <message>
        <source>Another column…</source>
        <translation>Andere Spalte…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ColumnChooser</name>
    <message>
        <source>Find a column</source>
        <translation>Spalte suchen</translation>
    </message>
    <message>
        <source>Find a column, such as: acc max</source>
        <translation>Spalte suchen, etwa: acc max</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Add all found</source>
        <translation>Alle Treffer hinzufügen</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message numerus="yes">
        <source>%n more: type to find them</source>
        <translation>
            <numerusform>%n weitere: zum Finden tippen</numerusform>
            <numerusform>%n weitere: zum Finden tippen</numerusform>
        </translation>
    </message>
    <message>
        <source>At most %1 can be shown.</source>
        <translation>Höchstens %1 lassen sich anzeigen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparePage</name>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>List the trials</source>
        <translation>Trials auflisten</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>Bericht…</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>In TensorBoard öffnen</translation>
    </message>
    <message>
        <source>Saved comparisons</source>
        <translation>Gespeicherte Vergleiche</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>One HTML file that needs no network, with the charts, values and groups as you have set them up.</source>
        <translation>Eine HTML-Datei, die kein Netz braucht, mit den Diagrammen, Werten und Gruppen, wie sie eingestellt sind.</translation>
    </message>
    <message>
        <source>The first %1 trials</source>
        <translation>Die ersten %1 Trials</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n Trial</numerusform>
            <numerusform>%n Trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n experiment(s)</source>
        <translation>
            <numerusform>%n Experiment</numerusform>
            <numerusform>%n Experimente</numerusform>
        </translation>
    </message>
    <message>
        <source>Median and spread</source>
        <translation>Median und Streuung</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>Code</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>Pakete</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>Leeren</translation>
    </message>
    <message>
        <source>Select trials of any experiment, and press Compare.</source>
        <translation>Wählen Sie Trials aus beliebigen Experimenten und klicken Sie auf „Vergleichen“.</translation>
    </message>
    <message>
        <source>Nothing to compare yet</source>
        <translation>Noch nichts zu vergleichen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparedList</name>
    <message>
        <source>Remove the selected</source>
        <translation>Auswahl entfernen</translation>
    </message>
    <message>
        <source>Compared trials</source>
        <translation>Verglichene Trials</translation>
    </message>
    <message>
        <source>Measure the others against this</source>
        <translation>Die anderen daran messen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ComparisonNotices</name>
    <message numerus="yes">
        <source>%n trial(s) taken out of the comparison.</source>
        <translation>
            <numerusform>%n Trial aus dem Vergleich genommen.</numerusform>
            <numerusform>%n Trials aus dem Vergleich genommen.</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message numerus="yes">
        <source>A comparison holds %1 trials, so there is no room for %n more.</source>
        <translation>
            <numerusform>Ein Vergleich fasst %1 Trials, daher ist für %n weiteren kein Platz.</numerusform>
            <numerusform>Ein Vergleich fasst %1 Trials, daher ist für %n weitere kein Platz.</numerusform>
        </translation>
    </message>
    <message>
        <source>Compare only the first %1</source>
        <translation>Nur die ersten %1 vergleichen</translation>
    </message>
    <message>
        <source>Compare only those</source>
        <translation>Nur diese vergleichen</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) of deleted experiments left out.</source>
        <translation>
            <numerusform>%n Trial eines gelöschten Experiments ausgelassen.</numerusform>
            <numerusform>%n Trials gelöschter Experimente ausgelassen.</numerusform>
        </translation>
    </message>
    <message>
        <source>Remove for good</source>
        <translation>Endgültig entfernen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ConfigForm</name>
    <message>
        <source>Form</source>
        <translation>Formular</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>Hyperparameters</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Searcher</source>
        <translation>Suchverfahren</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>Ressourcen</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Reproducibility</source>
        <translation>Reproduzierbarkeit</translation>
    </message>
    <message>
        <source>Drag a hyperparameter here from the blocks, or double-click one.</source>
        <translation>Ziehen Sie einen Hyperparameter aus den Blöcken hierher oder doppelklicken Sie darauf.</translation>
    </message>
    <message>
        <source>Move or remove %1</source>
        <translation>%1 verschieben oder entfernen</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>Nach oben</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>Nach unten</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ContentView</name>
    <message>
        <source>It cannot be shown</source>
        <translation>Keine Anzeige möglich</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashBar</name>
    <message>
        <source>A click shows these trials.</source>
        <translation>Ein Klick zeigt diese Trials.</translation>
    </message>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>%n weitere Ursache</numerusform>
            <numerusform>%n weitere Ursachen</numerusform>
        </translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CrashList</name>
    <message numerus="yes">
        <source>%n more cause(s)</source>
        <translation>
            <numerusform>%n weitere Ursache</numerusform>
            <numerusform>%n weitere Ursachen</numerusform>
        </translation>
    </message>
    <message>
        <source>Show these trials</source>
        <translation>Diese Trials zeigen</translation>
    </message>
    <message>
        <source>Open a log</source>
        <translation>Ein Log öffnen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveChart</name>
    <message>
        <source>Learning curves</source>
        <translation>Lernkurven</translation>
    </message>
    <message>
        <source>Undo the zoom</source>
        <translation>Zoom zurücksetzen</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>Optionen des Diagramms</translation>
    </message>
    <message>
        <source>Nothing to draw</source>
        <translation>Nichts zu zeichnen</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>Noch keine Punkte</translation>
    </message>
    <message>
        <source>Back to all charts</source>
        <translation>Zurück zu allen Diagrammen</translation>
    </message>
    <message>
        <source>Full size</source>
        <translation>Volle Größe</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveControls</name>
    <message>
        <source>Search the charts</source>
        <translation>Diagramme suchen</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Horizontale Achse</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>Glättung</translation>
    </message>
    <message>
        <source>Layout of the charts</source>
        <translation>Anordnung der Diagramme</translation>
    </message>
    <message>
        <source>Automatic x</source>
        <translation>x automatisch</translation>
    </message>
    <message>
        <source>By step</source>
        <translation>Nach Schritt</translation>
    </message>
    <message>
        <source>By epoch</source>
        <translation>Nach Epoche</translation>
    </message>
    <message>
        <source>By time</source>
        <translation>Nach Zeit</translation>
    </message>
    <message>
        <source>Training and validation in one chart</source>
        <translation>Training und Validierung in einem Diagramm</translation>
    </message>
    <message>
        <source>Small charts</source>
        <translation>Kleine Diagramme</translation>
    </message>
    <message>
        <source>Medium charts</source>
        <translation>Mittlere Diagramme</translation>
    </message>
    <message>
        <source>Large charts</source>
        <translation>Große Diagramme</translation>
    </message>
    <message>
        <source>Open all sections</source>
        <translation>Alle Abschnitte öffnen</translation>
    </message>
    <message>
        <source>Close all sections</source>
        <translation>Alle Abschnitte schließen</translation>
    </message>
    <message>
        <source>A moving average over %1% of each curve&apos;s points</source>
        <translation>Ein gleitender Mittelwert über %1 % der Punkte jeder Kurve</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurveLegend</name>
    <message>
        <source>Legend</source>
        <translation>Legende</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
</context>
<context>
    <name>thresher::gui::CurvesPane</name>
    <message>
        <source>Open %1</source>
        <translation>%1 öffnen</translation>
    </message>
    <message>
        <source>Hide %1</source>
        <translation>%1 ausblenden</translation>
    </message>
    <message>
        <source>No trial to draw</source>
        <translation>Kein Trial zu zeichnen</translation>
    </message>
    <message>
        <source>The filter leaves none, or they are hidden.</source>
        <translation>Der Filter lässt keinen übrig, oder sie sind ausgeblendet.</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>Noch keine Punkte</translation>
    </message>
    <message>
        <source>Curves appear here as trials report metrics.</source>
        <translation>Hier erscheinen Kurven, sobald Trials Metriken melden.</translation>
    </message>
    <message>
        <source>No metric has such a name</source>
        <translation>Keine Metrik hat einen solchen Namen</translation>
    </message>
    <message>
        <source>Show all charts</source>
        <translation>Alle Diagramme zeigen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DesktopNotices</name>
    <message>
        <source>Show the window</source>
        <translation>Fenster zeigen</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message numerus="yes">
        <source>Thresher: %n trial(s) running</source>
        <translation>
            <numerusform>Thresher: %n Trial läuft</numerusform>
            <numerusform>Thresher: %n Trials laufen</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::DiffView</name>
    <message>
        <source>%1 differs, and is too large or not text.</source>
        <translation>%1 unterscheidet sich und ist zu groß oder kein Text.</translation>
    </message>
    <message>
        <source>… and %1 more lines.</source>
        <translation>… und %1 weitere Zeilen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DiskPane</name>
    <message>
        <source>Disk use</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>Ort</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Inhalt</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Checkpoints of %1</source>
        <translation>Checkpoints von %1</translation>
    </message>
    <message>
        <source>Outputs of %1</source>
        <translation>Ausgaben von %1</translation>
    </message>
    <message>
        <source>%1, in the trash</source>
        <translation>%1, im Papierkorb</translation>
    </message>
    <message>
        <source>All checkpoints and outputs</source>
        <translation>Alle Checkpoints und Ausgaben</translation>
    </message>
    <message>
        <source>%1, with %2 free</source>
        <translation>%1, %2 frei</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Arbeitsbereich</translation>
    </message>
    <message>
        <source>Metrics, logs and code</source>
        <translation>Metriken, Logs und Code</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DownloadDialog</name>
    <message>
        <source>Which checkpoint</source>
        <translation>Welcher Checkpoint</translation>
    </message>
    <message>
        <source>The best checkpoint</source>
        <translation>Bester Checkpoint</translation>
    </message>
    <message>
        <source>The latest checkpoint</source>
        <translation>Neuester Checkpoint</translation>
    </message>
    <message>
        <source>Any checkpoints</source>
        <translation>Beliebige Checkpoints</translation>
    </message>
    <message>
        <source>Of which trials</source>
        <translation>Von welchen Trials</translation>
    </message>
    <message>
        <source>of the top trials:</source>
        <translation>der besten Trials:</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>Download</translation>
    </message>
    <message>
        <source>Download checkpoints</source>
        <translation>Checkpoints herunterladen</translation>
    </message>
    <message>
        <source>of trial %1</source>
        <translation>von Trial %1</translation>
    </message>
    <message>
        <source>Number of trials</source>
        <translation>Anzahl der Trials</translation>
    </message>
    <message>
        <source>Download from “%1”</source>
        <translation>Download aus „%1“</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>No stored checkpoint</source>
        <translation>Kein Checkpoint gespeichert</translation>
    </message>
    <message>
        <source>The files that trial %1 has written are among its outputs.</source>
        <translation>Die Dateien, die Trial %1 geschrieben hat, liegen unter seinen Ausgaben.</translation>
    </message>
    <message>
        <source>Show its outputs</source>
        <translation>Seine Ausgaben zeigen</translation>
    </message>
    <message>
        <source>The checkpoint_storage.save_* keys decide which are kept.</source>
        <translation>Die Schlüssel checkpoint_storage.save_* bestimmen, welche erhalten bleiben.</translation>
    </message>
    <message>
        <source>Choose a checkpoint, and at least one file.</source>
        <translation>Wählen Sie einen Checkpoint und mindestens eine Datei.</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>Wählen Sie einen Ordner.</translation>
    </message>
    <message>
        <source>It needs %1, but only %2 is free there.</source>
        <translation>Nötig sind %1, dort sind aber nur %2 frei.</translation>
    </message>
    <message>
        <source>It needs %1, and %2 is free there.</source>
        <translation>Nötig sind %1, dort sind %2 frei.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DownloadsView</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>%1, at %2/s, %3 left</source>
        <translation>%1, mit %2/s, noch %3</translation>
    </message>
    <message>
        <source>Canceled at %1</source>
        <translation>Abgebrochen bei %1</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>%1, and the hashes are right</source>
        <translation>%1, die Prüfsummen stimmen</translation>
    </message>
    <message>
        <source>%1. Its hyperparameters and score are in thresher-origin.json there.</source>
        <translation>%1. Hyperparameter und Ergebnis stehen dort in thresher-origin.json.</translation>
    </message>
    <message>
        <source>Downloads</source>
        <translation>Downloads</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Was</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Overwrite files that differ</source>
        <translation>Abweichende Dateien überschreiben</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>Ordner öffnen</translation>
    </message>
    <message>
        <source>Copy the lines that load it</source>
        <translation>Code zum Laden kopieren</translation>
    </message>
    <message>
        <source>The lines are on the clipboard.</source>
        <translation>Die Zeilen sind in der Zwischenablage.</translation>
    </message>
    <message>
        <source>Register…</source>
        <translation>Registrieren…</translation>
    </message>
    <message>
        <source>Clear the ended ones from the list</source>
        <translation>Beendete aus der Liste entfernen</translation>
    </message>
    <message>
        <source>Outputs of trial %1</source>
        <translation>Ausgaben von Trial %1</translation>
    </message>
    <message>
        <source>Trial %1, step %2</source>
        <translation>Trial %1, Schritt %2</translation>
    </message>
    <message>
        <source>No downloads yet</source>
        <translation>Noch keine Downloads</translation>
    </message>
    <message>
        <source>Downloads go on in the background, and after a restart.</source>
        <translation>Downloads laufen im Hintergrund weiter, auch nach einem Neustart.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::DraftOpener</name>
    <message>
        <source>Open a folder</source>
        <translation>Ordner öffnen</translation>
    </message>
    <message>
        <source>Open a config</source>
        <translation>Konfiguration öffnen</translation>
    </message>
    <message>
        <source>Configs (*.yaml *.yml);;All files (*)</source>
        <translation>Konfigurationen (*.yaml *.yml);;Alle Dateien (*)</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EditMenu</name>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>Ausschneiden</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>Einfügen</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>Alles auswählen</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Undo the deletion</source>
        <translation>Löschen rückgängig machen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EditorPage</name>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>On this machine</source>
        <translation>Auf diesem Rechner</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Test</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Ctrl+Return</source>
        <translation>Ctrl+Return</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Anzeigen</translation>
    </message>
    <message>
        <source>Form and YAML</source>
        <translation>Formular und YAML</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>Formular</translation>
    </message>
    <message>
        <source>YAML</source>
        <translation>YAML</translation>
    </message>
    <message>
        <source>Reload from the file</source>
        <translation>Aus der Datei neu laden</translation>
    </message>
    <message>
        <source>Close this config</source>
        <translation>Konfiguration schließen</translation>
    </message>
    <message>
        <source>Test and run here, even if servers have been added.</source>
        <translation>Hier testen und ausführen, auch wenn Server hinzugefügt wurden.</translation>
    </message>
    <message>
        <source>more configs under “More”</source>
        <translation>weitere Konfigurationen unter „Mehr“</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>Plan</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Dateien</translation>
    </message>
    <message>
        <source>Use the code as it was in experiment %1</source>
        <translation>Code wie in Experiment %1 verwenden</translation>
    </message>
    <message>
        <source>The experiment that this was forked from is gone, so it takes its code from the folder.</source>
        <translation>Das ursprüngliche Experiment gibt es nicht mehr, daher kommt der Code aus dem Ordner.</translation>
    </message>
    <message>
        <source>The config has errors</source>
        <translation>Die Konfiguration hat Fehler</translation>
    </message>
    <message>
        <source>They are listed under the YAML. The plan shows once they are mended.</source>
        <translation>Sie stehen unter dem YAML. Der Plan erscheint, sobald sie behoben sind.</translation>
    </message>
    <message>
        <source>Overwrite it</source>
        <translation>Überschreiben</translation>
    </message>
    <message>
        <source>It has not started. %1</source>
        <translation>Nicht gestartet. %1</translation>
    </message>
    <message>
        <source>Start anyway</source>
        <translation>Trotzdem starten</translation>
    </message>
    <message>
        <source>“%1” has changes that are not saved. Close it, and lose them?</source>
        <translation>„%1“ hat ungespeicherte Änderungen. Schließen und die Änderungen verwerfen?</translation>
    </message>
    <message>
        <source>Close it</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EffectChart</name>
    <message>
        <source>Effect of %1</source>
        <translation>Wirkung von %1</translation>
    </message>
    <message>
        <source>no clear effect alone</source>
        <translation>allein keine klare Wirkung</translation>
    </message>
    <message>
        <source>likely best: %1</source>
        <translation>wohl am besten: %1</translation>
    </message>
    <message>
        <source>good from %1 to %2</source>
        <translation>gut von %1 bis %2</translation>
    </message>
    <message>
        <source>With %1 = %2, a trial beats a random one %3 of the time, likely between %4 and %5.</source>
        <translation>Mit %1 = %2 schlägt ein Trial einen zufälligen in %3 der Fälle, wahrscheinlich zwischen %4 und %5.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::EqualLengths</name>
    <message>
        <source>Results, at any length</source>
        <translation>Ergebnisse, bei jeder Länge</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>Länge: %1</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>Bei Epoche %1</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>Bei Schritt %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentActions</name>
    <message>
        <source>Fork</source>
        <translation>Forken</translation>
    </message>
    <message>
        <source>Ctrl+K</source>
        <translation>Ctrl+K</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>Download…</translation>
    </message>
    <message>
        <source>Ctrl+D</source>
        <translation>Ctrl+D</translation>
    </message>
    <message>
        <source>Run again…</source>
        <translation>Erneut ausführen…</translation>
    </message>
    <message>
        <source>Search from here</source>
        <translation>Von hier aus suchen</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>Bericht…</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>In TensorBoard öffnen</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>In ein Projekt verschieben…</translation>
    </message>
    <message>
        <source>Label…</source>
        <translation>Labels ändern…</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message>
        <source>Ctrl+P</source>
        <translation>Ctrl+P</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>Cancel…</source>
        <translation>Abbrechen…</translation>
    </message>
    <message>
        <source>Kill…</source>
        <translation>Sofort beenden…</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>Archivieren</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>Dearchivieren</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Cancel “%1”? Its trials are asked to save and exit.</source>
        <translation>„%1“ abbrechen? Seine Trials werden aufgefordert, zu speichern und sich zu beenden.</translation>
    </message>
    <message>
        <source>Cancel it</source>
        <translation>Ja, abbrechen</translation>
    </message>
    <message>
        <source>Kill it</source>
        <translation>Sofort beenden</translation>
    </message>
    <message>
        <source>Kill “%1”? Its trials end at once, without saving.</source>
        <translation>„%1“ sofort beenden? Seine Trials enden sofort, ohne zu speichern.</translation>
    </message>
    <message>
        <source>Pause it</source>
        <translation>Pausieren</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentDetails</name>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Ohne</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>Richtung</translation>
    </message>
    <message>
        <source>Smaller is better</source>
        <translation>Kleiner ist besser</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>Größer ist besser</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>Wertung</translation>
    </message>
    <message>
        <source>by the best validation</source>
        <translation>nach der besten Validierung</translation>
    </message>
    <message>
        <source>by the last validation</source>
        <translation>nach der letzten Validierung</translation>
    </message>
    <message>
        <source>by the recent mean</source>
        <translation>nach dem jüngsten Mittel</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Slot limit</source>
        <translation>Slot-Limit</translation>
    </message>
    <message>
        <source>Ranking</source>
        <translation>Rangfolge</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentMedia</name>
    <message>
        <source>The best trials that have media. Select trials in the table to see those.</source>
        <translation>Die besten Trials mit Medien. Andere lassen sich in der Tabelle auswählen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentModel</name>
    <message>
        <source>Archived</source>
        <translation>Archiviert</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Paused itself</source>
        <translation>Selbst pausiert</translation>
    </message>
    <message>
        <source>Is a larger %1 better?</source>
        <translation>Ist ein größerer Wert von %1 besser?</translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n fehlgeschlagen</numerusform>
            <numerusform>%n fehlgeschlagen</numerusform>
        </translation>
    </message>
    <message>
        <source>Trials that have ended: %1 of %2</source>
        <translation>Beendete Trials: %1 von %2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Probleme</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Created</source>
        <translation>Erstellt</translation>
    </message>
    <message>
        <source>Labels</source>
        <translation>Labels</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentNotices</name>
    <message>
        <source>Is a larger %1 better? It rises as the trials train, and the config does not say. Resume goes on with smaller.</source>
        <translation>Ist bei %1 größer besser? Der Wert steigt im Training, und die Konfiguration sagt es nicht. Fortsetzen macht mit kleiner weiter.</translation>
    </message>
    <message>
        <source>Is a larger %1 better? It rises with training, and the config does not say. Until you do, smaller is.</source>
        <translation>Ist bei %1 größer besser? Der Wert steigt im Training, und die Konfiguration sagt es nicht. Bis Sie es sagen, ist kleiner besser.</translation>
    </message>
    <message numerus="yes">
        <source>%n notice(s)</source>
        <translation>
            <numerusform>%n Hinweis</numerusform>
            <numerusform>%n Hinweise</numerusform>
        </translation>
    </message>
    <message>
        <source>… and %1 more.</source>
        <translation>… und %1 weitere.</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>Größer ist besser</translation>
    </message>
    <message>
        <source>Show the servers</source>
        <translation>Server zeigen</translation>
    </message>
    <message>
        <source>Show a failed trial</source>
        <translation>Trial mit Fehler zeigen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentPage</name>
    <message>
        <source>revision %1</source>
        <translation>Revision %1</translation>
    </message>
    <message>
        <source>project %1</source>
        <translation>Projekt %1</translation>
    </message>
    <message>
        <source>Add a trial…</source>
        <translation>Trial hinzufügen…</translation>
    </message>
    <message>
        <source>Recheck the best…</source>
        <translation>Die Besten nachprüfen…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Steer…</source>
        <translation>Steuern…</translation>
    </message>
    <message>
        <source>job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentStatus</name>
    <message numerus="yes">
        <source>%n queued</source>
        <translation>
            <numerusform>%n wartend</numerusform>
            <numerusform>%n wartend</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n running</source>
        <translation>
            <numerusform>%n laufend</numerusform>
            <numerusform>%n laufend</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n paused</source>
        <translation>
            <numerusform>%n pausiert</numerusform>
            <numerusform>%n pausiert</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n stopped</source>
        <translation>
            <numerusform>%n gestoppt</numerusform>
            <numerusform>%n gestoppt</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n completed</source>
        <translation>
            <numerusform>%n fertig</numerusform>
            <numerusform>%n fertig</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n canceled</source>
        <translation>
            <numerusform>%n abgebrochen</numerusform>
            <numerusform>%n abgebrochen</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n fehlgeschlagen</numerusform>
            <numerusform>%n fehlgeschlagen</numerusform>
        </translation>
    </message>
    <message>
        <source>A trial&apos;s result is its best validation so far.</source>
        <translation>Das Ergebnis eines Trials ist seine bisher beste Validierung.</translation>
    </message>
    <message>
        <source>A trial&apos;s result is its last validation.</source>
        <translation>Das Ergebnis eines Trials ist seine letzte Validierung.</translation>
    </message>
    <message>
        <source>A trial&apos;s result is the mean of its recent validations.</source>
        <translation>Das Ergebnis eines Trials ist das Mittel seiner jüngsten Validierungen.</translation>
    </message>
    <message>
        <source>The best trial is among those that have trained furthest. A rung compares the values at its own length, so its numbers may differ from this one.</source>
        <translation>Der beste Trial gehört zu denen, die am längsten trainiert haben. Eine Stufe vergleicht die Werte bei ihrer eigenen Länge, daher können ihre Zahlen von dieser abweichen.</translation>
    </message>
    <message>
        <source>“Notes and config” changes the direction and the score.</source>
        <translation>Richtung und Wertung lassen sich unter „Notizen, Konfiguration“ ändern.</translation>
    </message>
    <message>
        <source>A click shows these trials.</source>
        <translation>Ein Klick zeigt diese Trials.</translation>
    </message>
    <message numerus="yes">
        <source>%n waiting</source>
        <translation>
            <numerusform>%n an Stufe</numerusform>
            <numerusform>%n an Stufe</numerusform>
        </translation>
    </message>
    <message>
        <source>They wait at a rung, and may yet be promoted.</source>
        <translation>Sie warten an einer Stufe und können noch aufsteigen.</translation>
    </message>
    <message>
        <source>Smaller %1 is better</source>
        <translation>%1: kleiner ist besser</translation>
    </message>
    <message>
        <source>Larger %1 is better</source>
        <translation>%1: größer ist besser</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentTable</name>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentTabs</name>
    <message>
        <source>Views</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Rungs</source>
        <translation>Stufen</translation>
    </message>
    <message>
        <source>Parallel coordinates</source>
        <translation>Parallele Koordinaten</translation>
    </message>
    <message>
        <source>Scatter</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>Rekorde</translation>
    </message>
    <message>
        <source>Insights</source>
        <translation>Einblicke</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Notes and config</source>
        <translation>Notizen, Konfiguration</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExperimentsPage</name>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Search names, labels and notes</source>
        <translation>Namen, Labels und Notizen durchsuchen</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Show archived</source>
        <translation>Archivierte zeigen</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>Show their trials</source>
        <translation>Ihre Trials zeigen</translation>
    </message>
    <message>
        <source>Compare their best trials</source>
        <translation>Beste Trials vergleichen</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
    <message>
        <source>All states</source>
        <translation>Alle Zustände</translation>
    </message>
    <message>
        <source>With problems</source>
        <translation>Mit Problemen</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>Ändern…</translation>
    </message>
    <message>
        <source>Pause, archive, label, move or delete the selected experiments</source>
        <translation>Die gewählten Experimente pausieren, archivieren, mit Labels versehen, verschieben oder löschen</translation>
    </message>
    <message>
        <source>Trash…</source>
        <translation>Papierkorb…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>All projects</source>
        <translation>Alle Projekte</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>Ohne Projekt</translation>
    </message>
    <message numerus="yes">
        <source>%n listed</source>
        <translation>
            <numerusform>%n aufgeführt</numerusform>
            <numerusform>%n aufgeführt</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n selected</source>
        <translation>
            <numerusform>%n gewählt</numerusform>
            <numerusform>%n gewählt</numerusform>
        </translation>
    </message>
    <message>
        <source>No experiment matches</source>
        <translation>Kein Experiment passt</translation>
    </message>
    <message>
        <source>Show all experiments</source>
        <translation>Alle Experimente zeigen</translation>
    </message>
    <message>
        <source>No experiments yet</source>
        <translation>Noch keine Experimente</translation>
    </message>
    <message>
        <source>Drop a project&apos;s folder or a config on this window to begin.</source>
        <translation>Ziehen Sie einen Projektordner oder eine Konfiguration in dieses Fenster, um zu beginnen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ExportDialog</name>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>Schrift</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Export</translation>
    </message>
    <message>
        <source>Export the chart</source>
        <translation>Diagramm exportieren</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Wählen…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>PDF, as vectors</source>
        <translation>PDF, als Vektorgrafik</translation>
    </message>
    <message>
        <source>SVG, as vectors</source>
        <translation>SVG, als Vektorgrafik</translation>
    </message>
    <message>
        <source>CSV of every point</source>
        <translation>CSV aller Punkte</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>Breite</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>Höhe</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>Schriftgröße</translation>
    </message>
    <message>
        <source>Resolution</source>
        <translation>Auflösung</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 existiert bereits.</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>Ersetzen</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 wird geschrieben…</translation>
    </message>
    <message>
        <source>Saved as %1 (%2).</source>
        <translation>Gespeichert als %1 (%2).</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>Öffnen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FigureOptions</name>
    <message>
        <source>Title of x</source>
        <translation>x-Titel</translation>
    </message>
    <message>
        <source>Title of y</source>
        <translation>y-Titel</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>Legende</translation>
    </message>
    <message>
        <source>Rung lines</source>
        <translation>Stufenlinien</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>Markierungen</translation>
    </message>
    <message>
        <source>Unselected trials</source>
        <translation>Nicht gewählte Trials</translation>
    </message>
    <message>
        <source>Line styles</source>
        <translation>Linienarten</translation>
    </message>
    <message>
        <source>Distinct colours for the ticked curves</source>
        <translation>Gut unterscheidbare Farben</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>Achsen</translation>
    </message>
    <message>
        <source>Legend: tick the entries, and click to rename</source>
        <translation>Legende: Einträge ankreuzen, zum Umbenennen klicken</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FilesPane</name>
    <message>
        <source>Files to be sent</source>
        <translation>Zu sendende Dateien</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Files: %1, %2 in all, the largest first. From %3</source>
        <translation>Dateien: %1, insgesamt %2, die größten zuerst. Aus %3</translation>
    </message>
    <message>
        <source>No files to show</source>
        <translation>Keine Dateien</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FilterField</name>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Filter, such as: acc&gt;0.7 !failed</source>
        <translation>Filter, etwa: acc&gt;0,7 !failed</translation>
    </message>
    <message>
        <source>All terms must hold. For example:</source>
        <translation>Alle Bedingungen müssen gelten. Zum Beispiel:</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::FrozenTable</name>
    <message>
        <source>First columns</source>
        <translation>Erste Spalten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GpuChart</name>
    <message>
        <source>minutes</source>
        <translation>Minuten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupingChoice</name>
    <message>
        <source>Grouping</source>
        <translation>Gruppierung</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Länge</translation>
    </message>
    <message>
        <source>Groups are compared by their trials&apos; values at this length.</source>
        <translation>Die Gruppen werden nach den Werten ihrer Trials bei dieser Länge verglichen.</translation>
    </message>
    <message>
        <source>Average over %1</source>
        <translation>Über %1 mitteln</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>Nach %1 gruppieren</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>Keine Gruppen</translation>
    </message>
    <message>
        <source>Group by another column…</source>
        <translation>Nach anderer Spalte gruppieren…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupsPane</name>
    <message>
        <source>Metric of the groups</source>
        <translation>Metrik der Gruppen</translation>
    </message>
    <message>
        <source>Length at which the groups are compared</source>
        <translation>Länge, bei der die Gruppen verglichen werden</translation>
    </message>
    <message>
        <source>Results, at any length</source>
        <translation>Ergebnisse, bei jeder Länge</translation>
    </message>
    <message>
        <source>At epoch %1</source>
        <translation>Bei Epoche %1</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>Bei Schritt %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::GroupsTable</name>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>Gruppe</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Median</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
    <message>
        <source>Lower quartile</source>
        <translation>Unteres Quartil</translation>
    </message>
    <message>
        <source>Upper quartile</source>
        <translation>Oberes Quartil</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittel</translation>
    </message>
    <message>
        <source>Std. dev.</source>
        <translation>Std.-Abw.</translation>
    </message>
    <message>
        <source>Got this far</source>
        <translation>So weit gekommen</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>Divergiert</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehler</translation>
    </message>
</context>
<context>
    <name>thresher::gui::HistogramView</name>
    <message>
        <source>Histogram</source>
        <translation>Histogramm</translation>
    </message>
</context>
<context>
    <name>thresher::gui::IdleGpuHint</name>
    <message>
        <source>Slow loading of data, or small batches, are the usual causes.</source>
        <translation>Meist liegt es am langsamen Laden der Daten oder an kleinen Batches.</translation>
    </message>
    <message>
        <source>This trial leaves its GPU mostly idle: under %1 busy on average.</source>
        <translation>Dieser Trial lässt seine GPU meist ungenutzt: im Mittel unter %1 ausgelastet.</translation>
    </message>
    <message numerus="yes">
        <source>%n recent trial(s) left the GPU mostly idle: under %1 busy on average.</source>
        <translation>
            <numerusform>%n der letzten Trials ließ die GPU meist ungenutzt: im Mittel unter %1 ausgelastet.</numerusform>
            <numerusform>%n der letzten Trials ließen die GPU meist ungenutzt: im Mittel unter %1 ausgelastet.</numerusform>
        </translation>
    </message>
    <message>
        <source>Show the idlest</source>
        <translation>Deutlichsten Fall zeigen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ImportanceChart</name>
    <message>
        <source>Importance</source>
        <translation>Wichtigkeit</translation>
    </message>
    <message>
        <source>%1 accounts for %2 of what the hyperparameters do, likely between %3 and %4.</source>
        <translation>Auf %1 entfallen %2 der Wirkung aller Hyperparameter, wahrscheinlich zwischen %3 und %4.</translation>
    </message>
    <message>
        <source>The results cannot tell it apart from: %1.</source>
        <translation>Nach den Ergebnissen nicht zu unterscheiden von: %1.</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>Platz</translation>
    </message>
    <message>
        <source>Importance, and its likely range</source>
        <translation>Wichtigkeit, mit Unsicherheit</translation>
    </message>
</context>
<context>
    <name>thresher::gui::InsightsPane</name>
    <message>
        <source>Higher is better: how often a trial with this value beats a random one. The shading is the likely range.</source>
        <translation>Höher ist besser: wie oft ein Trial mit diesem Wert einen zufälligen schlägt. Die Schattierung zeigt die Unsicherheit.</translation>
    </message>
    <message>
        <source>Effects</source>
        <translation>Wirkungen</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
    <message>
        <source>Nothing to tell yet</source>
        <translation>Noch keine Aussage möglich</translation>
    </message>
</context>
<context>
    <name>thresher::gui::JobDialog</name>
    <message>
        <source>Run a command</source>
        <translation>Befehl ausführen</translation>
    </message>
    <message>
        <source>It runs once, in a copy of the folder, as soon as slots are free. Its log, metrics and outputs are kept.</source>
        <translation>Er läuft einmal in einer Kopie des Ordners, sobald Slots frei sind. Protokoll, Metriken und Ausgaben werden aufbewahrt.</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>As its script</source>
        <translation>Wie das Skript</translation>
    </message>
    <message>
        <source>At once</source>
        <translation>Sofort</translation>
    </message>
    <message>
        <source>Build it from the project&apos;s requirements</source>
        <translation>Aus den Anforderungen des Projekts einrichten</translation>
    </message>
    <message>
        <source>Slots</source>
        <translation>Slots</translation>
    </message>
    <message>
        <source>After %1</source>
        <translation>Nach %1</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>Ordner wählen</translation>
    </message>
    <message>
        <source>Python environment</source>
        <translation>Python-Umgebung</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LabelsDialog</name>
    <message numerus="yes">
        <source>Label %n experiment(s)</source>
        <translation>
            <numerusform>Labels von %n Experiment</numerusform>
            <numerusform>Labels von %n Experimenten</numerusform>
        </translation>
    </message>
    <message>
        <source>Their other labels stay.</source>
        <translation>Ihre übrigen Labels bleiben.</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Labels to add</source>
        <translation>Hinzuzufügende Labels</translation>
    </message>
    <message>
        <source>With commas between them</source>
        <translation>Durch Kommas getrennt</translation>
    </message>
    <message>
        <source>Labels to remove</source>
        <translation>Zu entfernende Labels</translation>
    </message>
    <message>
        <source>Of these: %1</source>
        <translation>Von diesen: %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeaderboardTable</name>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Colour by this column</source>
        <translation>Nach dieser Spalte färben</translation>
    </message>
    <message>
        <source>Group by this column</source>
        <translation>Nach dieser Spalte gruppieren</translation>
    </message>
    <message>
        <source>Hide this column</source>
        <translation>Diese Spalte ausblenden</translation>
    </message>
    <message>
        <source>Choose the columns…</source>
        <translation>Spalten wählen…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeaderboardView</name>
    <message>
        <source>Clear the brushes</source>
        <translation>Eingrenzung aufheben</translation>
    </message>
    <message>
        <source>Search here…</source>
        <translation>Hier suchen…</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n Trial</numerusform>
            <numerusform>%n Trials</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %n trial(s)</source>
        <translation>
            <numerusform>%1 von %n Trial</numerusform>
            <numerusform>%1 von %n Trials</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 hidden</source>
        <translation>%1 ausgeblendet</translation>
    </message>
    <message>
        <source>%1 selected</source>
        <translation>%1 ausgewählt</translation>
    </message>
    <message>
        <source>the best %1 groups</source>
        <translation>die besten %1 Gruppen</translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>Kein Trial passt</translation>
    </message>
    <message>
        <source>Show all trials</source>
        <translation>Alle Trials zeigen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LeavingDialog</name>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>%1 cannot be reached, and goes on until it has heard of the pause.</source>
        <translation>Der Server %1 ist nicht erreichbar und macht weiter, bis er von der Pause erfährt.</translation>
    </message>
    <message>
        <source>Quit, and let them go on</source>
        <translation>Beenden, weiterlaufen lassen</translation>
    </message>
    <message>
        <source>Your searches go on</source>
        <translation>Ihre Suchen laufen weiter</translation>
    </message>
    <message>
        <source>Stay</source>
        <translation>Bleiben</translation>
    </message>
    <message>
        <source>Pause them, and quit</source>
        <translation>Pausieren und beenden</translation>
    </message>
    <message>
        <source>It needs the master to start trials, and that runs only while this machine is awake.</source>
        <translation>Es braucht den Master, um Trials zu starten, und der läuft nur, solange dieser Rechner wach ist.</translation>
    </message>
    <message>
        <source>It goes on by itself on %1, also while this machine sleeps.</source>
        <translation>Es läuft auf %1 von selbst weiter, auch wenn dieser Rechner schläft.</translation>
    </message>
    <message>
        <source>It runs on this machine, for as long as that is awake.</source>
        <translation>Es läuft auf diesem Rechner, solange der wach ist.</translation>
    </message>
    <message>
        <source>About %1 are left.</source>
        <translation>Es bleiben etwa %1.</translation>
    </message>
    <message>
        <source>It is too early to say for how long.</source>
        <translation>Wie lange, lässt sich noch nicht sagen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LogText</name>
    <message>
        <source>Log</source>
        <translation>Log</translation>
    </message>
</context>
<context>
    <name>thresher::gui::LogView</name>
    <message>
        <source>Search the log</source>
        <translation>Log durchsuchen</translation>
    </message>
    <message>
        <source>Search the whole log</source>
        <translation>Ganzes Log durchsuchen</translation>
    </message>
    <message>
        <source>Fold repeated restarts</source>
        <translation>Gleiche Neustarts einklappen</translation>
    </message>
    <message>
        <source>Lines that match: %1</source>
        <translation>Passende Zeilen: %1</translation>
    </message>
    <message>
        <source>[Lines are left out here. `thresher trial logs %1` prints them all.]</source>
        <translation>[Hier fehlen Zeilen. `thresher trial logs %1` gibt alle aus.]</translation>
    </message>
    <message>
        <source>It has not started yet</source>
        <translation>Noch nicht gestartet</translation>
    </message>
    <message>
        <source>No line matches</source>
        <translation>Keine Zeile passt</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MainWindow</name>
    <message>
        <source>Open a folder…</source>
        <translation>Ordner öffnen…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>Open a config…</source>
        <translation>Konfiguration öffnen…</translation>
    </message>
    <message>
        <source>Run a command…</source>
        <translation>Befehl ausführen…</translation>
    </message>
    <message>
        <source>Ctrl+J</source>
        <translation>Ctrl+J</translation>
    </message>
    <message>
        <source>Run the demo</source>
        <translation>Demo starten</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>Server hinzufügen…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ManualWindow</name>
    <message>
        <source>Search the manual</source>
        <translation>Im Handbuch suchen</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>Seiten</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MarkActions</name>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n Trial</numerusform>
            <numerusform>%n Trials</numerusform>
        </translation>
    </message>
    <message>
        <source>Tags are separated by commas.</source>
        <translation>Tags werden durch Kommas getrennt.</translation>
    </message>
    <message>
        <source>Tags are separated by commas. A name or notes replace those of each trial; an empty field changes nothing.</source>
        <translation>Tags werden durch Kommas getrennt. Name und Notizen ersetzen die jedes Trials; ein leeres Feld ändert nichts.</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Remove tags</source>
        <translation>Tags entfernen</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Add tags</source>
        <translation>Tags hinzufügen</translation>
    </message>
    <message>
        <source>Name, tags and notes…</source>
        <translation>Name, Tags und Notizen…</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>Stern entfernen</translation>
    </message>
    <message>
        <source>Add a star</source>
        <translation>Stern vergeben</translation>
    </message>
    <message>
        <source>Show in the charts</source>
        <translation>In den Diagrammen zeigen</translation>
    </message>
    <message>
        <source>Hide from the charts</source>
        <translation>In den Diagrammen ausblenden</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MasterLogPane</name>
    <message>
        <source>The master&apos;s log</source>
        <translation>Master-Log</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaBoard</name>
    <message>
        <source>In the batch</source>
        <translation>Im Batch</translation>
    </message>
    <message numerus="yes">
        <source>The first %n trial(s)</source>
        <translation>
            <numerusform>Der erste %n Trial</numerusform>
            <numerusform>Die ersten %n Trials</numerusform>
        </translation>
    </message>
    <message>
        <source>No media</source>
        <translation>Keine Medien</translation>
    </message>
    <message>
        <source>Images, audio, video, histograms, tables and text show here as a run reports them.</source>
        <translation>Bilder, Audio, Video, Histogramme, Tabellen und Text erscheinen hier, sobald ein Lauf sie meldet.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaNames</name>
    <message>
        <source>Search the media</source>
        <translation>Medien durchsuchen</translation>
    </message>
    <message>
        <source>Search names</source>
        <translation>Namen suchen</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Image</source>
        <translation>Bild</translation>
    </message>
    <message>
        <source>Audio</source>
        <translation>Audio</translation>
    </message>
    <message>
        <source>Video</source>
        <translation>Video</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>Histogramm</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>Text</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaTile</name>
    <message>
        <source>Open in another program</source>
        <translation>In einem anderen Programm öffnen</translation>
    </message>
    <message>
        <source>Show at full size</source>
        <translation>In voller Größe zeigen</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>This trial has nothing at step %1, and shows step %2.</source>
        <translation>Dieser Trial hat bei Schritt %1 nichts und zeigt Schritt %2.</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>It has reported nothing under this name.</source>
        <translation>Er hat unter diesem Namen nichts gemeldet.</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>Abspielen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MediaViewer</name>
    <message>
        <source>Previous tile</source>
        <translation>Vorige Kachel</translation>
    </message>
    <message>
        <source>Next tile</source>
        <translation>Nächste Kachel</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::MenuBar</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>Use a master on a server…</source>
        <translation>Master auf einem Server nutzen…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>E&amp;xperiment</source>
        <translation>&amp;Experiment</translation>
    </message>
    <message>
        <source>Desktop notices</source>
        <translation>Desktop-Mitteilungen</translation>
    </message>
    <message>
        <source>Reset the layout</source>
        <translation>Layout zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>Tastenkürzel</translation>
    </message>
    <message>
        <source>Ctrl+?</source>
        <translation>Ctrl+?</translation>
    </message>
    <message>
        <source>Open the workspace&apos;s folder</source>
        <translation>Ordner des Arbeitsbereichs öffnen</translation>
    </message>
    <message>
        <source>Show the master&apos;s log</source>
        <translation>Master-Log anzeigen</translation>
    </message>
    <message>
        <source>About Thresher</source>
        <translation>Über Thresher</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Design</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>Wie der Desktop</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ModelsPage</name>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>Versionen</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>Delete the model…</source>
        <translation>Modell löschen…</translation>
    </message>
    <message>
        <source>Delete the model “%1” with all its versions? Clean-up may then remove their checkpoints.</source>
        <translation>Das Modell „%1“ mit allen Versionen löschen? Das Aufräumen kann deren Checkpoints dann entfernen.</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>Download…</translation>
    </message>
    <message>
        <source>Warm-start</source>
        <translation>Warmstart</translation>
    </message>
    <message>
        <source>Open the trial</source>
        <translation>Trial öffnen</translation>
    </message>
    <message>
        <source>Delete the version…</source>
        <translation>Version löschen…</translation>
    </message>
    <message>
        <source>Delete version %1? Clean-up may then remove its checkpoint.</source>
        <translation>Version %1 löschen? Das Aufräumen kann ihren Checkpoint dann entfernen.</translation>
    </message>
    <message>
        <source>No models yet</source>
        <translation>Noch keine Modelle</translation>
    </message>
    <message>
        <source>Register a checkpoint from a trial&apos;s page, or after a download. Clean-up then leaves it alone.</source>
        <translation>Registrieren Sie einen Checkpoint auf der Seite eines Trials oder nach einem Download. Das Aufräumen lässt ihn dann stehen.</translation>
    </message>
    <message>
        <source>Version %1</source>
        <translation>Version %1</translation>
    </message>
    <message>
        <source>No version yet</source>
        <translation>Noch keine Version</translation>
    </message>
</context>
<context>
    <name>thresher::gui::NoticeArea</name>
    <message>
        <source>Show it</source>
        <translation>Anzeigen</translation>
    </message>
    <message>
        <source>Take over…</source>
        <translation>Übernehmen…</translation>
    </message>
    <message>
        <source>Make this copy the original? The other workspace loses its servers, and runs there that this copy does not know of are ended. Active experiments are paused.</source>
        <translation>Diese Kopie zum Original machen? Der andere Arbeitsbereich verliert seine Server, und Läufe dort, die diese Kopie nicht kennt, werden beendet. Aktive Experimente werden pausiert.</translation>
    </message>
    <message>
        <source>Take over</source>
        <translation>Übernehmen</translation>
    </message>
    <message>
        <source>Start the master</source>
        <translation>Master starten</translation>
    </message>
    <message>
        <source>%1 is offline. Its trials go on, and nothing of theirs is lost.</source>
        <translation>%1 ist offline. Die Trials dort laufen weiter, und nichts davon geht verloren.</translation>
    </message>
    <message>
        <source>Show the servers</source>
        <translation>Server zeigen</translation>
    </message>
    <message>
        <source>“%1” is in the trash for a week.</source>
        <translation>„%1“ liegt für eine Woche im Papierkorb.</translation>
    </message>
    <message>
        <source>%1 experiments are in the trash for a week.</source>
        <translation>%1 Experimente liegen für eine Woche im Papierkorb.</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>It is version %1 of “%2”.</source>
        <translation>Er ist Version %1 von „%2“.</translation>
    </message>
    <message>
        <source>Show the models</source>
        <translation>Modelle zeigen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::NoticeBar</name>
    <message>
        <source>Dismiss</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ObjectivePicker</name>
    <message>
        <source>Objective</source>
        <translation>Zielgröße</translation>
    </message>
    <message>
        <source>Minimise</source>
        <translation>Minimieren</translation>
    </message>
    <message>
        <source>Maximise</source>
        <translation>Maximieren</translation>
    </message>
    <message>
        <source>Choose one</source>
        <translation>Bitte wählen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputPreview</name>
    <message>
        <source>Choose a file to look into it. Images, text, JSON and CSV have a preview.</source>
        <translation>Eine Datei auswählen, um hineinzusehen. Bilder, Text, JSON und CSV haben eine Vorschau.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputTree</name>
    <message>
        <source>Outputs</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n Datei</numerusform>
            <numerusform>%n Dateien</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>… and %n smaller one(s)</source>
        <translation>
            <numerusform>… und %n kleinerer Eintrag</numerusform>
            <numerusform>… und %n kleinere Einträge</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::OutputsPane</name>
    <message>
        <source>Search the outputs</source>
        <translation>Die Ausgaben durchsuchen</translation>
    </message>
    <message>
        <source>Search paths</source>
        <translation>Pfade suchen</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>Herunterladen</translation>
    </message>
    <message>
        <source>Delete all…</source>
        <translation>Alle löschen…</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s), %1</source>
        <translation>
            <numerusform>%n Datei, %1</numerusform>
            <numerusform>%n Dateien, %1</numerusform>
        </translation>
    </message>
    <message>
        <source>No outputs</source>
        <translation>Keine Ausgaben</translation>
    </message>
    <message>
        <source>The files that a run writes show here once it has ended.</source>
        <translation>Die Dateien, die ein Lauf schreibt, erscheinen hier, sobald er beendet ist.</translation>
    </message>
    <message>
        <source>No file matches</source>
        <translation>Keine Datei passt</translation>
    </message>
    <message>
        <source>Delete the outputs of trial %1 for good? Its checkpoints stay.</source>
        <translation>Die Ausgaben von Trial %1 endgültig löschen? Seine Checkpoints bleiben.</translation>
    </message>
    <message>
        <source>Delete them</source>
        <translation>Löschen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PageStack</name>
    <message>
        <source>Downloads</source>
        <translation>Downloads</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PairDiffs</name>
    <message>
        <source>Trial %1 has recorded no packages.</source>
        <translation>Trial %1 hat keine Pakete festgehalten.</translation>
    </message>
    <message>
        <source>Add a second trial</source>
        <translation>Zweiten Trial hinzufügen</translation>
    </message>
    <message>
        <source>Select trials of any experiment, and press Compare.</source>
        <translation>Wählen Sie Trials aus beliebigen Experimenten und klicken Sie auf „Vergleichen“.</translation>
    </message>
    <message>
        <source>There is no difference</source>
        <translation>Kein Unterschied</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>To</source>
        <translation>Zu</translation>
    </message>
    <message>
        <source>Differences in the code</source>
        <translation>Unterschiede im Code</translation>
    </message>
    <message>
        <source>Differences in the packages</source>
        <translation>Unterschiede in den Paketen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ParallelChart</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>Parallele Koordinaten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ParallelPane</name>
    <message>
        <source>Drag along an axis to narrow the trials in every view, and click it to undo that. Drag a title to move its axis.</source>
        <translation>Ziehen entlang einer Achse grenzt die Trials in allen Ansichten ein, ein Klick hebt das auf. Ziehen am Titel verschiebt die Achse.</translation>
    </message>
    <message>
        <source>Axes</source>
        <translation>Achsen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PictureView</name>
    <message>
        <source>Image</source>
        <translation>Bild</translation>
    </message>
</context>
<context>
    <name>thresher::gui::Placeholder</name>
    <message>
        <source>Loading…</source>
        <translation>Wird geladen…</translation>
    </message>
    <message>
        <source>This could not be loaded</source>
        <translation>Das Laden ist fehlgeschlagen</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Wiederholen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PlanView</name>
    <message>
        <source>Plan</source>
        <translation>Plan</translation>
    </message>
    <message>
        <source>Bracket %1</source>
        <translation>Bracket %1</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s), for about %1 of the cost of training them all in full</source>
        <translation>
            <numerusform>%n Trial, für etwa %1 des Aufwands, ihn voll zu trainieren</numerusform>
            <numerusform>%n Trials, für etwa %1 des Aufwands, sie alle voll zu trainieren</numerusform>
        </translation>
    </message>
    <message>
        <source>to their end</source>
        <translation>bis zum Ende</translation>
    </message>
    <message>
        <source>to %1</source>
        <translation>bis %1</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s)</source>
        <translation>
            <numerusform>%n Trial</numerusform>
            <numerusform>%n Trials</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>thresher::gui::Plot</name>
    <message>
        <source>Ctrl and the wheel zoom. Drag to pan, with Shift to zoom to a box. Double-click to undo that. The arrow keys, + and − and Home do the same.</source>
        <translation>Strg und das Mausrad zoomen. Ziehen verschiebt, mit Umschalt zoomt es auf einen Rahmen. Ein Doppelklick setzt das zurück. Die Pfeiltasten, + und − und Pos1 tun dasselbe.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::PlotTip</name>
    <message>
        <source>and %1 more</source>
        <translation>und %1 weitere</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ProblemList</name>
    <message>
        <source>Line %1: %2</source>
        <translation>Zeile %1: %2</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Probleme</translation>
    </message>
    <message>
        <source>Go to line %1</source>
        <translation>Zu Zeile %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ProjectDialog</name>
    <message numerus="yes">
        <source>Move %n experiment(s) to a project</source>
        <translation>
            <numerusform>%n Experiment in ein Projekt verschieben</numerusform>
            <numerusform>%n Experimente in ein Projekt verschieben</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a project, or type a new name. With no name, they belong to none.</source>
        <translation>Wählen Sie ein Projekt oder geben Sie einen neuen Namen ein. Ohne Namen gehören sie zu keinem.</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>Verschieben</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
</context>
<context>
    <name>thresher::gui::QuestionCard</name>
    <message>
        <source>Several quantities fit %1. Which is the objective?</source>
        <translation>Mehrere Größen passen zu %1. Welche ist die Zielgröße?</translation>
    </message>
    <message>
        <source>A result every %1</source>
        <translation>Ein Ergebnis alle %1</translation>
    </message>
    <message>
        <source>Another number</source>
        <translation>Andere Zahl</translation>
    </message>
</context>
<context>
    <name>thresher::gui::QueuePane</name>
    <message>
        <source>Queue</source>
        <translation>Warteliste</translation>
    </message>
    <message>
        <source>Trial</source>
        <translation>Trial</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Why it waits</source>
        <translation>Wartegrund</translation>
    </message>
    <message>
        <source>Nothing is waiting</source>
        <translation>Nichts wartet</translation>
    </message>
    <message>
        <source>Trials that wait for a slot show here, each with its reason.</source>
        <translation>Hier stehen Trials, die auf einen Slot warten, jeweils mit Grund.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RecheckDialog</name>
    <message>
        <source>Recheck the best</source>
        <translation>Die Besten nachprüfen</translation>
    </message>
    <message>
        <source>The best result of a search is partly luck. A new experiment trains its best settings in full with fresh seeds, and ranks them by their mean.</source>
        <translation>Das beste Ergebnis einer Suche ist zum Teil Glück. Ein neues Experiment trainiert ihre besten Einstellungen vollständig mit neuen Seeds und ordnet sie nach dem Mittel.</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Best settings</source>
        <translation>Beste Einstellungen</translation>
    </message>
    <message>
        <source>Seeds for each</source>
        <translation>Seeds für jede</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RecordsPane</name>
    <message>
        <source>Log scale</source>
        <translation>Log-Skala</translation>
    </message>
    <message>
        <source>Records</source>
        <translation>Rekorde</translation>
    </message>
    <message>
        <source>The line is the record among all validations. Each dot is a trial&apos;s own record.</source>
        <translation>Die Linie ist der Rekord aller Validierungen. Jeder Punkt ist der Rekord eines Trials.</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>Alles zeigen</translation>
    </message>
    <message>
        <source>time since the start</source>
        <translation>Zeit seit dem Start</translation>
    </message>
    <message>
        <source>No results yet</source>
        <translation>Noch keine Ergebnisse</translation>
    </message>
    <message>
        <source>Each trial gets a dot once it has validated.</source>
        <translation>Jeder Trial bekommt einen Punkt, sobald er validiert hat.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ReportDialog</name>
    <message>
        <source>Title</source>
        <translation>Titel</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Config, without secrets</source>
        <translation>Konfiguration, ohne Geheimnisse</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Write a report</source>
        <translation>Bericht erstellen</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>What you have found, for the top of the report</source>
        <translation>Ihre Erkenntnisse, für den Anfang des Berichts</translation>
    </message>
    <message>
        <source>Include</source>
        <translation>Aufnehmen</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Wählen…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Name a file for the report.</source>
        <translation>Geben Sie eine Datei für den Bericht an.</translation>
    </message>
    <message>
        <source>%1 exists already.</source>
        <translation>%1 existiert bereits.</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>Ersetzen</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>%1 wird geschrieben…</translation>
    </message>
    <message>
        <source>Saved as %1 (%2).</source>
        <translation>Gespeichert als %1 (%2).</translation>
    </message>
    <message>
        <source>Open it</source>
        <translation>Öffnen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RungLadder</name>
    <message>
        <source>Rung ladder</source>
        <translation>Stufenleiter</translation>
    </message>
    <message>
        <source>Bracket %1</source>
        <translation>Bracket %1</translation>
    </message>
    <message>
        <source>By hand</source>
        <translation>Von Hand</translation>
    </message>
    <message>
        <source>To their end</source>
        <translation>Bis zum Ende</translation>
    </message>
    <message>
        <source>%1 of %2 passed</source>
        <translation>%1 von %2 bestanden</translation>
    </message>
    <message>
        <source>best at this length %1</source>
        <translation>bei dieser Länge am besten: %1</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>On its way</source>
        <translation>Unterwegs</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>Gestoppt</translation>
    </message>
    <message>
        <source>Failed or left</source>
        <translation>Fehler oder Abbruch</translation>
    </message>
</context>
<context>
    <name>thresher::gui::RungsPane</name>
    <message>
        <source>A rung judges the value at its length. A trial&apos;s result may be from another length.</source>
        <translation>Eine Stufe wertet bei ihrer Länge. Das Ergebnis eines Trials kann von einer anderen Länge stammen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ScatterPane</name>
    <message>
        <source>Scatter</source>
        <translation>Streuung</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Horizontale Achse</translation>
    </message>
    <message>
        <source>Vertical axis</source>
        <translation>Vertikale Achse</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>Log-Skala</translation>
    </message>
    <message>
        <source>Fit outliers</source>
        <translation>Ausreißer einbeziehen</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>Alles zeigen</translation>
    </message>
    <message>
        <source>Larger dots have trained longer</source>
        <translation>Größere Punkte haben länger trainiert</translation>
    </message>
    <message numerus="yes">
        <source>%n trial(s) without a value to draw</source>
        <translation>
            <numerusform>%n Trial ohne darstellbaren Wert</numerusform>
            <numerusform>%n Trials ohne darstellbaren Wert</numerusform>
        </translation>
    </message>
    <message>
        <source>No trial matches</source>
        <translation>Kein Trial passt</translation>
    </message>
    <message>
        <source>Each trial gets a dot once it has both values.</source>
        <translation>Jeder Trial bekommt einen Punkt, sobald er beide Werte hat.</translation>
    </message>
    <message>
        <source>No results yet</source>
        <translation>Noch keine Ergebnisse</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerForm</name>
    <message>
        <source>This is the login node of a Slurm cluster</source>
        <translation>Dies ist der Login-Knoten eines Slurm-Clusters</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>Datenordner</translation>
    </message>
    <message>
        <source>Storage budget, in GB</source>
        <translation>Speicherbudget in GB</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Ohne</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>python3, or a path such as ~/venv/bin/python</source>
        <translation>python3 oder ein Pfad wie ~/venv/bin/python</translation>
    </message>
    <message>
        <source>Set-up commands</source>
        <translation>Setup-Befehle</translation>
    </message>
    <message>
        <source>Such as: module load cuda &amp;&amp; conda activate lab</source>
        <translation>Zum Beispiel: module load cuda &amp;&amp; conda activate lab</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>Variablen</translation>
    </message>
    <message>
        <source>NAME=value, a line each</source>
        <translation>NAME=Wert, eine pro Zeile</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>Proxy</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>Label</translation>
    </message>
    <message>
        <source>None: it takes the experiments without one</source>
        <translation>Ohne: nimmt die Experimente ohne Label an</translation>
    </message>
    <message>
        <source>Allowed GPUs</source>
        <translation>Erlaubte GPUs</translation>
    </message>
    <message>
        <source>All, or such as: 0, 1, 3</source>
        <translation>Alle, oder z. B.: 0, 1, 3</translation>
    </message>
    <message>
        <source>GPUs to leave free</source>
        <translation>Frei zu lassende GPUs</translation>
    </message>
    <message>
        <source>Trials on each GPU</source>
        <translation>Trials je GPU</translation>
    </message>
    <message>
        <source>Cool-down, in seconds</source>
        <translation>Wartezeit in Sekunden</translation>
    </message>
    <message>
        <source>CPU slots instead</source>
        <translation>Stattdessen CPU-Slots</translation>
    </message>
    <message>
        <source>No</source>
        <translation>Nein</translation>
    </message>
    <message>
        <source>Network interface</source>
        <translation>Netzwerkschnittstelle</translation>
    </message>
    <message>
        <source>The first that reaches the other servers</source>
        <translation>Die erste, die die anderen Server erreicht</translation>
    </message>
    <message>
        <source>Containers</source>
        <translation>Container</translation>
    </message>
    <message>
        <source>auto, apptainer, docker or none</source>
        <translation>auto, apptainer, docker oder none</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>The cluster&apos;s default</source>
        <translation>Vorgabe des Clusters</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Most jobs at a time</source>
        <translation>Jobs zugleich, höchstens</translation>
    </message>
    <message>
        <source>Nodes in a job</source>
        <translation>Knoten je Job</translation>
    </message>
    <message>
        <source>GPUs on each node</source>
        <translation>GPUs je Knoten</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU-Typ</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>Cores on each node</source>
        <translation>Kerne je Knoten</translation>
    </message>
    <message>
        <source>4 for each GPU</source>
        <translation>4 je GPU</translation>
    </message>
    <message>
        <source>Memory on each node</source>
        <translation>Speicher je Knoten</translation>
    </message>
    <message>
        <source>Options for sbatch</source>
        <translation>Optionen für sbatch</translation>
    </message>
    <message>
        <source>Such as: --qos=long</source>
        <translation>Etwa: --qos=long</translation>
    </message>
    <message>
        <source>Seconds to save before the limit</source>
        <translation>Sekunden zum Speichern</translation>
    </message>
    <message>
        <source>Seconds that a job may idle</source>
        <translation>Sekunden Leerlauf je Job</translation>
    </message>
    <message>
        <source>Kinds of settings</source>
        <translation>Arten von Einstellungen</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Slots and network</source>
        <translation>Slots und Netzwerk</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerSettingsDialog</name>
    <message>
        <source>Settings of %1</source>
        <translation>Einstellungen von %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServerTaskDialog</name>
    <message>
        <source>Connecting…</source>
        <translation>Verbinden…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ServersPage</name>
    <message>
        <source>Offline</source>
        <translation>Offline</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Verbinden…</translation>
    </message>
    <message>
        <source>Disk full</source>
        <translation>Platte voll</translation>
    </message>
    <message>
        <source>Connected</source>
        <translation>Verbunden</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>Läuft aus</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>Deaktiviert</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Slots</source>
        <translation>Slots</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>Label</translation>
    </message>
    <message>
        <source>Free disk</source>
        <translation>Freier Platz</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agent</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>Warteliste</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Disk use</source>
        <translation>Belegung</translation>
    </message>
    <message>
        <source>The master&apos;s log</source>
        <translation>Master-Log</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1, in %2</translation>
    </message>
    <message>
        <source>Submits no jobs</source>
        <translation>Reicht keine Jobs ein</translation>
    </message>
    <message>
        <source>Job waits</source>
        <translation>Job wartet</translation>
    </message>
    <message>
        <source>Job ends</source>
        <translation>Job endet</translation>
    </message>
    <message>
        <source>No job</source>
        <translation>Kein Job</translation>
    </message>
    <message>
        <source>Driver fails</source>
        <translation>Treiber defekt</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>Einstellungen…</translation>
    </message>
    <message>
        <source>Check…</source>
        <translation>Prüfen…</translation>
    </message>
    <message>
        <source>Enable</source>
        <translation>Aktivieren</translation>
    </message>
    <message>
        <source>Drain: start nothing new</source>
        <translation>Auslaufen lassen: nichts Neues starten</translation>
    </message>
    <message>
        <source>Disable: move its trials away</source>
        <translation>Deaktivieren: Trials verlagern</translation>
    </message>
    <message>
        <source>Upgrade the agent…</source>
        <translation>Agent aktualisieren…</translation>
    </message>
    <message>
        <source>Upgrade %1</source>
        <translation>%1 aktualisieren</translation>
    </message>
    <message>
        <source>It runs %1.</source>
        <translation>Dort läuft %1.</translation>
    </message>
    <message>
        <source>Install the libtorch trainer…</source>
        <translation>libtorch-Trainer installieren…</translation>
    </message>
    <message>
        <source>Install the trainer on %1</source>
        <translation>Trainer auf %1 installieren</translation>
    </message>
    <message>
        <source>thresher-train is installed. With its libraries, it takes %1.</source>
        <translation>thresher-train ist installiert. Mit seinen Bibliotheken belegt es %1.</translation>
    </message>
    <message>
        <source>Install rclone, for buckets…</source>
        <translation>rclone für Buckets installieren…</translation>
    </message>
    <message>
        <source>Install rclone on %1</source>
        <translation>rclone auf %1 installieren</translation>
    </message>
    <message>
        <source>rclone is installed. It takes %1.</source>
        <translation>rclone ist installiert. Es belegt %1.</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>Entfernen…</translation>
    </message>
    <message>
        <source>Add a server…</source>
        <translation>Server hinzufügen…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Connect now</source>
        <translation>Jetzt verbinden</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Check of %1</source>
        <translation>Prüfung von %1</translation>
    </message>
    <message>
        <source>%1 still has runs or checkpoints. Its trials would start again elsewhere, and Thresher would no longer reach those checkpoints. Give them up?</source>
        <translation>%1 hat noch Läufe oder Checkpoints. Seine Trials würden anderswo neu starten, und Thresher würde diese Checkpoints nicht mehr erreichen. Aufgeben?</translation>
    </message>
    <message>
        <source>Remove %1? An agent that Thresher has put there is uninstalled.</source>
        <translation>%1 entfernen? Ein Agent, den Thresher dort abgelegt hat, wird deinstalliert.</translation>
    </message>
    <message>
        <source>Give them up</source>
        <translation>Aufgeben</translation>
    </message>
    <message>
        <source>Remove it</source>
        <translation>Entfernen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SheetView</name>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ShortcutsDialog</name>
    <message>
        <source>In a config</source>
        <translation>In einer Konfiguration</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Test</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Complete a word</source>
        <translation>Wort vervollständigen</translation>
    </message>
    <message>
        <source>Comment lines out or in</source>
        <translation>Zeilen aus- oder einkommentieren</translation>
    </message>
    <message>
        <source>Close this config</source>
        <translation>Konfiguration schließen</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>Tastenkürzel</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SideBySideModel</name>
    <message>
        <source>Smaller is better</source>
        <translation>Kleiner ist besser</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>Größer ist besser</translation>
    </message>
    <message>
        <source>%1 is the best</source>
        <translation>%1 ist am besten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SideBySidePane</name>
    <message>
        <source>Only what differs</source>
        <translation>Nur Unterschiede</translation>
    </message>
    <message>
        <source>Metrics at each trial&apos;s result</source>
        <translation>Metriken beim Ergebnis jedes Trials</translation>
    </message>
    <message>
        <source>Last values</source>
        <translation>Letzte Werte</translation>
    </message>
    <message>
        <source>Lowest values</source>
        <translation>Niedrigste Werte</translation>
    </message>
    <message>
        <source>Highest values</source>
        <translation>Höchste Werte</translation>
    </message>
    <message>
        <source>Values at the best validation</source>
        <translation>Werte bei der besten Validierung</translation>
    </message>
    <message>
        <source>These trials have not trained equally long.</source>
        <translation>Diese Trials wurden nicht gleich lang trainiert.</translation>
    </message>
    <message>
        <source>Search the rows</source>
        <translation>Zeilen durchsuchen</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>There is no difference</source>
        <translation>Kein Unterschied</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>Keine Treffer</translation>
    </message>
    <message>
        <source>Values side by side</source>
        <translation>Werte nebeneinander</translation>
    </message>
    <message>
        <source>Which value of each metric</source>
        <translation>Welcher Wert jeder Metrik</translation>
    </message>
    <message>
        <source>Differences in the config</source>
        <translation>Unterschiede in der Konfiguration</translation>
    </message>
    <message>
        <source>Marked where it differs from the first trial</source>
        <translation>Markiert, wo es vom ersten Trial abweicht</translation>
    </message>
</context>
<context>
    <name>thresher::gui::Sidebar</name>
    <message>
        <source>Places</source>
        <translation>Orte</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SidebarController</name>
    <message>
        <source>Open configs</source>
        <translation>Offene Konfigurationen</translation>
    </message>
    <message>
        <source>Recent experiments</source>
        <translation>Letzte Experimente</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotTiles</name>
    <message>
        <source>Use</source>
        <translation>Last</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>Frei</translation>
    </message>
    <message>
        <source>Not among the allowed GPUs</source>
        <translation>Nicht unter den erlaubten GPUs</translation>
    </message>
    <message>
        <source>%1 °C</source>
        <translation>%1 °C</translation>
    </message>
    <message>
        <source>CPU slot %1</source>
        <translation>CPU-Slot %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotTimeline</name>
    <message>
        <source>Timeline of slots</source>
        <translation>Zeitleiste der Slots</translation>
    </message>
    <message>
        <source>now</source>
        <translation>jetzt</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SlotsPane</name>
    <message>
        <source>Use, %</source>
        <translation>Last, %</translation>
    </message>
    <message>
        <source>Memory, %</source>
        <translation>Speicher, %</translation>
    </message>
    <message>
        <source>Temperature, °C</source>
        <translation>Temperatur, °C</translation>
    </message>
    <message>
        <source>%1 is not connected</source>
        <translation>%1 ist nicht verbunden</translation>
    </message>
    <message>
        <source>Its trials go on, and nothing of theirs is lost.</source>
        <translation>Die Trials dort laufen weiter, und nichts davon geht verloren.</translation>
    </message>
    <message>
        <source>%1 is a login node</source>
        <translation>%1 ist ein Login-Knoten</translation>
    </message>
    <message>
        <source>Trials run in its jobs, which are listed under it. One is submitted when a trial needs it.</source>
        <translation>Trials laufen in seinen Jobs, die darunter aufgeführt sind. Einer wird eingereicht, wenn ein Trial ihn braucht.</translation>
    </message>
    <message>
        <source>No job runs for %1</source>
        <translation>Für %1 läuft kein Job</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SshQuestions</name>
    <message>
        <source>Log in to %1</source>
        <translation>Bei %1 anmelden</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>Antwort</translation>
    </message>
    <message>
        <source>The question is from ssh. Your answer goes to it, and is not kept.</source>
        <translation>Die Frage kommt von ssh. Ihre Antwort geht dorthin und wird nicht gespeichert.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StartPage</name>
    <message>
        <source>Drop your project&apos;s folder here</source>
        <translation>Ziehen Sie Ihren Projektordner hierher</translation>
    </message>
    <message>
        <source>Or a YAML config, or a training script. You get a config to shape, test and start.</source>
        <translation>Oder eine YAML-Konfiguration oder ein Trainingsskript. Sie erhalten eine Konfiguration zum Anpassen, Testen und Starten.</translation>
    </message>
    <message>
        <source>Your experiments</source>
        <translation>Ihre Experimente</translation>
    </message>
    <message>
        <source>More to try</source>
        <translation>Mehr zum Ausprobieren</translation>
    </message>
    <message>
        <source>Open the example</source>
        <translation>Beispiel öffnen</translation>
    </message>
    <message>
        <source>See a search at work</source>
        <translation>Eine Suche in Aktion</translation>
    </message>
    <message>
        <source>ASHA over 24 small networks on Fashion-MNIST, on this machine. It takes a minute or two.</source>
        <translation>ASHA über 24 kleine Netze auf Fashion-MNIST, auf diesem Rechner. Dauert ein bis zwei Minuten.</translation>
    </message>
    <message>
        <source>Use your lab&apos;s GPUs</source>
        <translation>GPUs Ihres Labors nutzen</translation>
    </message>
    <message>
        <source>Any server that you reach with ssh. It needs no root, and opens no port.</source>
        <translation>Jeder Server, den Sie per ssh erreichen. Ohne root und ohne offenen Port.</translation>
    </message>
    <message>
        <source>A Python script</source>
        <translation>Ein Python-Skript</translation>
    </message>
    <message>
        <source>Fifty lines that report metrics, save and resume. It needs only Python.</source>
        <translation>Fünfzig Zeilen, die Metriken melden, speichern und fortsetzen. Braucht nur Python.</translation>
    </message>
    <message>
        <source>Several GPUs</source>
        <translation>Mehrere GPUs</translation>
    </message>
    <message>
        <source>PyTorch&apos;s DistributedDataParallel, with each trial on two slots.</source>
        <translation>DistributedDataParallel von PyTorch, jeder Trial auf zwei Slots.</translation>
    </message>
    <message>
        <source>Start an experiment</source>
        <translation>Experiment starten</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StatusLabel</name>
    <message>
        <source>Connecting to the master…</source>
        <translation>Verbinden mit dem Master…</translation>
    </message>
    <message>
        <source>Waiting for the master…</source>
        <translation>Warten auf den Master…</translation>
    </message>
    <message>
        <source>No master is running.</source>
        <translation>Es läuft kein Master.</translation>
    </message>
    <message>
        <source>Master: %1</source>
        <translation>Master: %1</translation>
    </message>
    <message>
        <source>offline</source>
        <translation>offline</translation>
    </message>
    <message>
        <source>connecting…</source>
        <translation>verbindet…</translation>
    </message>
</context>
<context>
    <name>thresher::gui::SteerDialog</name>
    <message>
        <source>Steer the search</source>
        <translation>Die Suche steuern</translation>
    </message>
    <message>
        <source>Its trials and rungs stay. Trials that begin from now on follow what you change here.</source>
        <translation>Ihre Trials und Stufen bleiben. Trials, die von nun an beginnen, folgen dem, was Sie hier ändern.</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Fortfahren</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Run the failed trials again</source>
        <translation>Die fehlgeschlagenen Trials erneut ausführen</translation>
    </message>
    <message>
        <source>Take the code anew from its folder</source>
        <translation>Den Code neu aus seinem Ordner holen</translation>
    </message>
    <message>
        <source>%1 from</source>
        <translation>%1 von</translation>
    </message>
    <message>
        <source>%1 to</source>
        <translation>%1 bis</translation>
    </message>
    <message>
        <source>“%1” must be above 0, since its scale is logarithmic.</source>
        <translation>„%1“ muss größer als 0 sein, da die Skala logarithmisch ist.</translation>
    </message>
    <message>
        <source>“%1” must be below “%2”.</source>
        <translation>„%1“ muss kleiner als „%2“ sein.</translation>
    </message>
    <message>
        <source>“%1” needs at least one value.</source>
        <translation>„%1“ braucht mindestens einen Wert.</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Länge</translation>
    </message>
    <message>
        <source>Budget in hours</source>
        <translation>Budget in Stunden</translation>
    </message>
    <message>
        <source>Budget in GPU hours</source>
        <translation>Budget in GPU-Stunden</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>Richtung</translation>
    </message>
    <message>
        <source>Smaller is better</source>
        <translation>Kleiner ist besser</translation>
    </message>
    <message>
        <source>Larger is better</source>
        <translation>Größer ist besser</translation>
    </message>
    <message>
        <source>%1 so far, and %2 new ones</source>
        <translation>%1 bisher und %2 neue</translation>
    </message>
    <message>
        <source>“%1” needs a number.</source>
        <translation>„%1“ braucht eine Zahl.</translation>
    </message>
    <message>
        <source>“%1”</source>
        <translation>„%1“</translation>
    </message>
    <message>
        <source>The search has nothing left to do. Raise “Trials” or “Length”.</source>
        <translation>Die Suche hat nichts mehr zu tun. Erhöhen Sie „Trials“ oder „Länge“.</translation>
    </message>
    <message>
        <source>The search has nothing left to do. Raise “Trials” or “Length”, or run the failed trials again.</source>
        <translation>Die Suche hat nichts mehr zu tun. Erhöhen Sie „Trials“ oder „Länge“, oder wiederholen Sie die fehlgeschlagenen Trials.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::StepBar</name>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>Voriger Schritt</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>Nächster Schritt</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TableExportMenu</name>
    <message>
        <source>Copy as %1</source>
        <translation>Als %1 kopieren</translation>
    </message>
    <message>
        <source>Save as %1…</source>
        <translation>Als %1 speichern…</translation>
    </message>
    <message>
        <source>Export the table</source>
        <translation>Tabelle exportieren</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TensorBoardDialog</name>
    <message>
        <source>Writing the event files…</source>
        <translation>Ereignisdateien werden geschrieben…</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>Im Browser öffnen</translation>
    </message>
    <message>
        <source>Stop it</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>TensorBoard is not installed, or not on this window&apos;s PATH. Install it with “pip install tensorboard”. If it is in an environment of yours, start the window from there, or run “thresher tensorboard” there.</source>
        <translation>TensorBoard ist nicht installiert oder nicht im PATH dieses Fensters. Installieren Sie es mit „pip install tensorboard“. Liegt es in einer Ihrer Umgebungen, starten Sie das Fenster von dort, oder führen Sie dort „thresher tensorboard“ aus.</translation>
    </message>
    <message>
        <source>There are no trials yet.</source>
        <translation>Es gibt noch keine Trials.</translation>
    </message>
    <message>
        <source>Starting TensorBoard…</source>
        <translation>TensorBoard wird gestartet…</translation>
    </message>
    <message>
        <source>TensorBoard has ended.</source>
        <translation>TensorBoard wurde beendet.</translation>
    </message>
    <message numerus="yes">
        <source>TensorBoard shows %n trial(s) at %1, as of now. It runs until you stop it, open another or quit Thresher.</source>
        <translation>
            <numerusform>TensorBoard zeigt unter %1 den jetzigen Stand von %n Trial. Es läuft, bis Sie es beenden, ein anderes öffnen oder Thresher verlassen.</numerusform>
            <numerusform>TensorBoard zeigt unter %1 den jetzigen Stand von %n Trials. Es läuft, bis Sie es beenden, ein anderes öffnen oder Thresher verlassen.</numerusform>
        </translation>
    </message>
    <message>
        <source>No browser could be started. Copy the address into one.</source>
        <translation>Es ließ sich kein Browser starten. Kopieren Sie die Adresse in einen.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TestPane</name>
    <message>
        <source>The test has passed, with warnings</source>
        <translation>Der Test ist bestanden, mit Warnungen</translation>
    </message>
    <message>
        <source>The config has changed since this test.</source>
        <translation>Die Konfiguration wurde seit diesem Test geändert.</translation>
    </message>
    <message>
        <source>Log of the test</source>
        <translation>Log des Tests</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>Belege</translation>
    </message>
    <message>
        <source>What was read</source>
        <translation>Was gelesen wurde</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Log</translation>
    </message>
    <message>
        <source>Try it before you search</source>
        <translation>Vor der Suche ausprobieren</translation>
    </message>
    <message>
        <source>Test runs one trial to its first validation and checkpoint, resumes it, and reports what it saw.</source>
        <translation>„Test“ führt einen Trial bis zur ersten Validierung und zum ersten Checkpoint aus, setzt ihn fort und berichtet darüber.</translation>
    </message>
    <message>
        <source>Testing…</source>
        <translation>Test läuft…</translation>
    </message>
    <message>
        <source>Stop the test</source>
        <translation>Test stoppen</translation>
    </message>
    <message>
        <source>epoch %1</source>
        <translation>Epoche %1</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>nichts</translation>
    </message>
    <message>
        <source>The test has passed</source>
        <translation>Test bestanden</translation>
    </message>
    <message>
        <source>The test has failed</source>
        <translation>Test fehlgeschlagen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TimelinePane</name>
    <message>
        <source>Period</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>The last hour</source>
        <translation>Letzte Stunde</translation>
    </message>
    <message>
        <source>The last day</source>
        <translation>Letzter Tag</translation>
    </message>
    <message>
        <source>The last week</source>
        <translation>Letzte Woche</translation>
    </message>
    <message>
        <source>Nothing has run in that time</source>
        <translation>In dieser Zeit lief nichts</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrashDialog</name>
    <message>
        <source>Trash</source>
        <translation>Papierkorb</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Kept until</source>
        <translation>Aufbewahrt bis</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>Delete for good…</source>
        <translation>Endgültig löschen…</translation>
    </message>
    <message>
        <source>Delete “%1” for good, with its metrics, logs, checkpoints and outputs?</source>
        <translation>„%1“ endgültig löschen, samt Metriken, Logs, Checkpoints und Ausgaben?</translation>
    </message>
    <message>
        <source>Delete it</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>The trash is empty</source>
        <translation>Der Papierkorb ist leer</translation>
    </message>
    <message>
        <source>A deleted experiment stays here for a week.</source>
        <translation>Ein gelöschtes Experiment bleibt eine Woche hier.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialActions</name>
    <message>
        <source>Open the trial</source>
        <translation>Trial öffnen</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Download its checkpoint…</source>
        <translation>Checkpoint herunterladen…</translation>
    </message>
    <message>
        <source>Fork with its values</source>
        <translation>Mit seinen Werten forken</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n trial(s)? Each is asked to save and exit, and the search goes on.</source>
        <translation>
            <numerusform>%n Trial stoppen? Er wird gebeten, zu speichern und sich zu beenden; die Suche läuft weiter.</numerusform>
            <numerusform>%n Trials stoppen? Sie werden gebeten, zu speichern und sich zu beenden; die Suche läuft weiter.</numerusform>
        </translation>
    </message>
    <message>
        <source>Revive</source>
        <translation>Wiederbeleben</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialCell</name>
    <message>
        <source>Show in the charts</source>
        <translation>In den Diagrammen zeigen</translation>
    </message>
    <message>
        <source>Hide from the charts</source>
        <translation>In den Diagrammen ausblenden</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>Stern entfernen</translation>
    </message>
    <message>
        <source>Add a star</source>
        <translation>Stern vergeben</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialCurves</name>
    <message>
        <source>Trials to draw</source>
        <translation>Zu zeichnende Trials</translation>
    </message>
    <message>
        <source>All trials</source>
        <translation>Alle Trials</translation>
    </message>
    <message>
        <source>Best %1</source>
        <translation>Beste %1</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialFacts</name>
    <message>
        <source>Hyperparameters</source>
        <translation>Hyperparameter</translation>
    </message>
    <message>
        <source>Parsed options</source>
        <translation>Geparste Optionen</translation>
    </message>
    <message>
        <source>Ran on</source>
        <translation>Lief auf</translation>
    </message>
    <message>
        <source>Command that reproduces it</source>
        <translation>Befehl zum Reproduzieren</translation>
    </message>
    <message>
        <source>Reproduce it</source>
        <translation>Reproduzieren</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>Befehl kopieren</translation>
    </message>
    <message>
        <source>trial seed</source>
        <translation>Trial-Seed</translation>
    </message>
    <message>
        <source>chosen by</source>
        <translation>gewählt von</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>Treiber</translation>
    </message>
    <message>
        <source>System</source>
        <translation>System</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>Agent</translation>
    </message>
    <message>
        <source>Commit</source>
        <translation>Commit</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>Revision</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialModel</name>
    <message>
        <source>It has diverged: its last %1 is not finite.</source>
        <translation>Er ist divergiert: sein letzter Wert von %1 ist nicht endlich.</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialPage</name>
    <message>
        <source>Views</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>Server</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Took</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>Ab Schritt</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ausgang</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Log</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>Ausgaben</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>Medien</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>Wird geladen…</translation>
    </message>
    <message>
        <source>Fork with its values</source>
        <translation>Mit seinen Werten forken</translation>
    </message>
    <message>
        <source>Train it again</source>
        <translation>Erneut trainieren</translation>
    </message>
    <message>
        <source>Revive</source>
        <translation>Wiederbeleben</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Kill…</source>
        <translation>Sofort beenden…</translation>
    </message>
    <message>
        <source>Kill trial %1? It ends at once, and the search goes on.</source>
        <translation>Trial %1 sofort beenden? Er endet sofort, und die Suche läuft weiter.</translation>
    </message>
    <message>
        <source>Kill it</source>
        <translation>Sofort beenden</translation>
    </message>
    <message>
        <source>Star</source>
        <translation>Mit Stern markieren</translation>
    </message>
    <message>
        <source>To its experiment</source>
        <translation>Zum Experiment</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleichen</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>Download…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
    <message>
        <source>Remove the star</source>
        <translation>Stern entfernen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::TrialStepper</name>
    <message>
        <source>Previous trial</source>
        <translation>Voriger Trial</translation>
    </message>
    <message>
        <source>Next trial</source>
        <translation>Nächster Trial</translation>
    </message>
    <message>
        <source>Rank %1 of %2</source>
        <translation>Rang %1 von %2</translation>
    </message>
    <message>
        <source>Not ranked</source>
        <translation>Ohne Rang</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ValuesPane</name>
    <message>
        <source>Search the values</source>
        <translation>Werte durchsuchen</translation>
    </message>
    <message>
        <source>Search metrics</source>
        <translation>Metriken suchen</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>Gruppe</translation>
    </message>
    <message>
        <source>At best</source>
        <translation>Beim Bestwert</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>Zuletzt</translation>
    </message>
    <message>
        <source>Lowest</source>
        <translation>Minimum</translation>
    </message>
    <message>
        <source>Highest</source>
        <translation>Maximum</translation>
    </message>
    <message>
        <source>Up to</source>
        <translation>Bis</translation>
    </message>
    <message>
        <source>At the trial&apos;s best validation</source>
        <translation>Bei der besten Validierung des Trials</translation>
    </message>
    <message>
        <source>The step, epoch or second of the last value</source>
        <translation>Schritt, Epoche oder Sekunde des letzten Werts</translation>
    </message>
    <message>
        <source>No metrics yet</source>
        <translation>Noch keine Metriken</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>Keine Treffer</translation>
    </message>
</context>
<context>
    <name>thresher::gui::ViewsButton</name>
    <message>
        <source>Views</source>
        <translation>Ansichten</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Delete the view “%1”?</source>
        <translation>Die Ansicht „%1“ löschen?</translation>
    </message>
    <message>
        <source>Save this view as…</source>
        <translation>Diese Ansicht speichern unter…</translation>
    </message>
    <message>
        <source>Back to the default view</source>
        <translation>Zurück zur Standardansicht</translation>
    </message>
    <message>
        <source>Save this view</source>
        <translation>Diese Ansicht speichern</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Replace the view “%1”?</source>
        <translation>Die Ansicht „%1“ ersetzen?</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Ersetzen</translation>
    </message>
</context>
<context>
    <name>thresher::gui::WorkOverview</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message numerus="yes">
        <source>%n failed</source>
        <translation>
            <numerusform>%n fehlgeschlagen</numerusform>
            <numerusform>%n fehlgeschlagen</numerusform>
        </translation>
    </message>
    <message>
        <source>Under way</source>
        <translation>Im Gange</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Recently used</source>
        <translation>Zuletzt verwendet</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>Experiment</source>
        <translation>Experiment</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Trials</source>
        <translation>Trials</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>Bester</translation>
    </message>
</context>
<context>
    <name>thresher::gui::YamlView</name>
    <message>
        <source>YAML</source>
        <translation>YAML</translation>
    </message>
</context>
</TS>
