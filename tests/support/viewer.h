#pragma once

#include "gui/pages/experiment/experiment_page.h"
#include "tests/support/desktop.h"

#include <QComboBox>

namespace thresher::test {

/// For the tests of an experiment's views.
class Viewer : protected Desktop {
protected:
    [[nodiscard]] gui::Leaderboard& board() const { return find<gui::ExperimentPage>()->board(); }

    void choose(const QString& box, const QString& text) const {
        auto* choice = find<QComboBox>(box);
        QTRY_VERIFY2(choice->findText(text) >= 0, qPrintable(text));
        choice->setCurrentText(text);
        Q_EMIT choice->activated(choice->currentIndex());
    }

    /// Three seeds of two widths, of unequal lengths. One has a NaN, and one crashes once.
    void runSeeds() const {
        folder->write("code/a.yaml",
                      "name: seeds\nentrypoint: python3 a.py\nsearcher: {name: grid, metric: loss}\nhyperparameters:\n"
                      "  seed: {type: categorical, vals: [1, 2, 3]}\n  width: {type: categorical, vals: [8, 16]}\n");
        folder->write("code/curve.py", "import math\n"
                                       "def curve(seed, width):\n"
                                       "    return [math.nan if (seed, step) == (2, 3) else math.sin(seed * step) + "
                                       "width / step for step in range(1, 5 + 2 * seed)]\n");
        folder->write("code/a.py",
                      "import thresher, curve\n"
                      "info = thresher.get_cluster_info()\n"
                      "with thresher.core.init() as core:\n"
                      "    for step, loss in enumerate(curve.curve(**info.trial.hparams), 1):\n"
                      "        core.train.report_validation_metrics(step, {'loss': loss})\n"
                      "        if info.trial.trial_id == 1 and step == 2 and not __import__('os').path.exists(M := " +
                          shown((*folder / "crashed").string()) +
                          "):\n"
                          "            open(M, 'w'); raise SystemExit(1)\n");
        outputOf(
            "sh",
            {"-c", "git init -q -b lab . && git add . && git -c user.name=t -c user.email=t@localhost commit -qm t"},
            *folder / "code");
        awaitEnd(submit(*folder / "code/a.yaml"));
    }
};

} // namespace thresher::test
