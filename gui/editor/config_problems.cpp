#include "gui/editor/config_problems.h"

#include "gui/client/direction_doubt.h"
#include "gui/editor/block_edits.h"
#include "gui/look/display.h"

#include <QCoreApplication>

namespace thresher::gui {
namespace {

using Weight = ConfigProblem::Weight;

struct Problems {
    Q_DECLARE_TR_FUNCTIONS(Problems)
};

Location placeOf(const YamlText& config, const YamlPath& path) {
    return config.node(path) != nullptr ? config.node(path)->keyLocation : Location{};
}

ConfigProblem problemOf(const Diagnostic& diagnostic, Weight weight, const YamlText& config) {
    ConfigProblem problem{weight, diagnostic.location, textOf(diagnostic.message)};
    const auto& [code, args] = diagnostic.message;
    if (code != "config.log_exponents" && code != "config.log_has_real_ends") {
        return problem;
    }
    problem.weight = std::max(weight, Weight::Grave);
    for (const YamlPath& path : hyperparametersOf(config)) {
        if (path.join('.') == textOf(textIn(args, "key")) && config.value(path + YamlPath{"minval"}) > 0) {
            problem.remedy = Problems::tr("Take them as real values");
            problem.mend = [path](const YamlText& text) { return withEndsTakenAsReal(text, path); };
        }
    }
    return problem;
}

std::optional<ConfigProblem> wrongDirection(const ExperimentConfig& config, const YamlText& yaml) {
    const Message doubt = doubtAboutDirection(config.searcher);
    if (!doubt) {
        return std::nullopt;
    }
    const YamlPath path{"searcher", "smaller_is_better"};
    const bool isSmaller = config.searcher.smallerIsBetter;
    return ConfigProblem{Weight::Grave, placeOf(yaml, path), textOf(doubt),
                         isSmaller ? Problems::tr("Maximise it") : Problems::tr("Minimise it"),
                         [=](const YamlText& text) { return text.withValue(path, !isSmaller); }};
}

std::optional<ConfigProblem> nothingVaries(const ExperimentConfig& config, const YamlText& yaml) {
    const SearcherConfig& searcher = config.searcher;
    const auto isConstant = [](const Hyperparameter& one) { return one.type == Hyperparameter::Type::Const; };
    // A `module:function` may be an objective of Optuna's, which draws its own values.
    const QString entrypoint = textOf(displayText(yaml.value({"entrypoint"})));
    const bool mayDrawItself = searcher.findsSpace || (entrypoint.contains(':') && !entrypoint.contains(' '));
    if (searcher.hasFixedSettings() || mayDrawItself || searcher.maxTrials < 2 || config.space.empty() ||
        !std::ranges::all_of(config.space, isConstant)) {
        return std::nullopt;
    }
    return ConfigProblem{Weight::Warning, placeOf(yaml, {"searcher", "max_trials"}),
                         Problems::tr("No hyperparameter varies, so all %1 trials would train the same values.")
                             .arg(valueText(searcher.maxTrials)),
                         Problems::tr("Run a single trial"),
                         [](const YamlText& text) { return withSearcher(text, "single"); }};
}

} // namespace

std::vector<ConfigProblem> problemsIn(const ConfigDocument& config) {
    const ConfigReport& report = config.report();
    std::vector<ConfigProblem> problems;
    problems.reserve(report.errors.size());
    for (const Diagnostic& error : report.errors) {
        problems.push_back(problemOf(error, Weight::Error, config.yaml()));
    }
    for (const Diagnostic& warning : report.warnings) {
        problems.push_back(problemOf(warning, Weight::Warning, config.yaml()));
    }
    if (report.ok()) {
        const auto checked = ExperimentConfig::from(report.config);
        for (const auto& doubt : {wrongDirection(checked, config.yaml()), nothingVaries(checked, config.yaml())}) {
            if (doubt) {
                problems.push_back(*doubt);
            }
        }
    }
    return problems;
}

} // namespace thresher::gui
