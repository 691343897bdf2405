#include "gui/charts/chart_catalog.h"

#include "gui/look/display.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace thresher::gui {
namespace {

bool isUsualGroup(const std::string& group) {
    return group == validationGroup || group == "training";
}

struct MetricPhase {
    /// The name without the word for its phase.
    QString quantity;
    bool isTraining = false;
    bool isTest = false;
};

/// The name says it, as in `val_loss` and `Loss/train`, or else the group.
MetricPhase phaseOf(const SeriesName& series) {
    static const QString words = "(train|training|trn|val|valid|validation|eval|dev|test)";
    static const QRegularExpression pattern("(?|^" + words + "[/_. -]|[/_. -]" + words + "$)",
                                            QRegularExpression::CaseInsensitiveOption);
    QString name = textOf(series.name);
    const QRegularExpressionMatch match = pattern.match(name);
    if (!match.hasMatch()) {
        return {name, series.group != validationGroup};
    }
    const QString word = match.captured(1).toLower();
    return {name.remove(match.capturedStart(), match.capturedLength()), word.startsWith("tr"), word == "test"};
}

/// Takes the paired ones out of `series`.
std::vector<ChartSpec> takePairs(std::set<SeriesName>& series, const SeriesName& objective) {
    struct Candidate {
        int claim = 0;
        SeriesName series;
    };
    std::map<QString, std::array<Candidate, 2>> quantities;
    for (const SeriesName& one : series) {
        if (isUsualGroup(one.group)) {
            const MetricPhase phase = phaseOf(one);
            const Candidate candidate{1 + (phase.isTest ? 0 : 1) + (one == objective ? 2 : 0), one};
            Candidate& held = quantities[phase.quantity][phase.isTraining ? 1 : 0];
            held = candidate.claim > held.claim ? candidate : held;
        }
    }
    std::vector<ChartSpec> pairs;
    for (auto& [quantity, both] : quantities) {
        if (both[0].claim > 0 && both[1].claim > 0) {
            const bool swaps = both[1].series == objective;
            const SeriesName& solid = both[swaps ? 1 : 0].series;
            const SeriesName& dashed = both[swaps ? 0 : 1].series;
            const auto telling = solid.name == dashed.name ? &SeriesName::group : &SeriesName::name;
            pairs.push_back({{solid, dashed}, quantity, {textOf(solid.*telling), textOf(dashed.*telling)}});
            series.erase(solid);
            series.erase(dashed);
        }
    }
    return pairs;
}

std::string sectionKeyOf(const SeriesName& series) {
    if (!isUsualGroup(series.group)) {
        return series.group;
    }
    const std::size_t slash = series.name.find('/', 1);
    return slash == std::string::npos ? "" : series.name.substr(0, slash + 1);
}

/// Sorts `layer2` before `layer10`.
std::string naturalOrderOf(const std::string& name) {
    constexpr const char* digits = "0123456789";
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t count = std::min(name.find_first_not_of(digits, at), name.size()) - at;
        if (count > 0) {
            key += std::string(20 - std::min<std::size_t>(count, 20), '0') + name.substr(at, count);
        } else {
            key += static_cast<char>(std::tolower(static_cast<unsigned char>(name[at])));
        }
        at += std::max<std::size_t>(count, 1);
    }
    return key;
}

} // namespace

bool ChartSpec::matches(const QStringList& words) const {
    return std::ranges::all_of(words, [&](const QString& word) {
        return std::ranges::any_of(series, [&](const SeriesName& one) {
            return textOf(one.name).contains(word, Qt::CaseInsensitive) || word == textOf(one.group);
        });
    });
}

QString ChartSection::title() const {
    if (key.empty()) {
        return QCoreApplication::translate("ChartSection", "Metrics");
    }
    return textOf(key.ends_with('/') ? key.substr(0, key.size() - 1) : key);
}

std::vector<ChartSection> catalogOf(std::set<SeriesName> series, const std::string& objective, bool pairs) {
    const SeriesName first{validationGroup, objective};
    if (!objective.empty()) {
        series.insert(first);
    }
    std::vector<ChartSpec> charts = pairs ? takePairs(series, first) : std::vector<ChartSpec>();
    std::map<std::string, int> uses;
    std::ranges::for_each(series, [&](const SeriesName& one) { ++uses[one.name]; });
    for (const SeriesName& one : series) {
        charts.push_back({{one}, uses[one.name] > 1 ? nameText(one) : textOf(one.name)});
    }
    const std::string leading = objective.empty() ? "" : sectionKeyOf(first);
    std::map<std::tuple<bool, bool, std::string, std::string>, std::multimap<std::pair<int, std::string>, ChartSpec>>
        sorted;
    for (ChartSpec& chart : charts) {
        const SeriesName& solid = chart.series.front();
        const std::string section = sectionKeyOf(solid);
        const int importance = (solid == first ? 8 : 0) + (solid.name == "epoch" || solid.name == "epochs" ? 0 : 4) +
                               (chart.series.size() > 1 ? 2 : 0) + (solid.name.ends_with("loss") ? 1 : 0);
        std::pair order(-importance, naturalOrderOf(solid.name));
        sorted[{section != leading, section == machineGroup, naturalOrderOf(section), section}].emplace(
            std::move(order), std::move(chart));
    }
    std::vector<ChartSection> sections;
    for (auto& [order, members] : sorted) {
        sections.push_back({std::get<3>(order)});
        for (auto& [place, chart] : members) {
            sections.back().charts.push_back(std::move(chart));
        }
    }
    return sections;
}

std::set<SeriesName> seriesIn(Client& client, const std::vector<api::ListSeries>& lists) {
    std::set<SeriesName> all;
    for (const api::ListSeries& request : lists) {
        std::ranges::move(client.call(request).series, std::inserter(all, all.end()));
    }
    return all;
}

} // namespace thresher::gui
