#include "gui/master/experiment/steering/found_space.h"

#include "common/config/live_keys.h"

namespace thresher {
namespace {

/// Each revision keeps a whole config, so names that never end would fill the workspace.
constexpr std::size_t mostFoundNames = 200;

} // namespace

void FoundSpace::onSuggested(const Trial& trial, const SuggestionsRecord& record) {
    const SearcherConfig& searcher = m_engine.config().searcher;
    if (!searcher.findsSpace || searcher.coversGrid() || searcher.repeats > 1 || !trial.candidate.draw) {
        return;
    }
    grow(parseJson(record.space));

    const Space& space = m_engine.config().space;
    Json point = Json::object();
    for (const Hyperparameter& leaf : space) {
        if (leaf.type == Hyperparameter::Type::Const && !m_experiment->foundNames.contains(leaf.dottedName())) {
            point[leaf.pointer()] = leaf.values.front();
        }
    }
    const Json values = parseJson(record.values);
    for (const auto& [name, value] : values.items()) {
        const Hyperparameter* leaf = findLeaf(space, name);
        (leaf != nullptr ? point[leaf->pointer()] : point[name]) = value;
    }
    m_trialLife.apply(m_engine.searcher().correctDraw(trial.candidate.number, std::move(point)));
}

void FoundSpace::grow(const Json& suggested) {
    Json config = m_experiment->config;
    std::set<std::string> names = m_experiment->foundNames;
    for (const auto& [name, range] : suggested.items()) {
        if (findLeaf(m_engine.config().space, name) != nullptr || config["hyperparameters"].contains(name)) {
            continue;
        }
        const Message flaw = names.size() >= mostFoundNames
                                 ? Message{"space.too_many", {{"limit", mostFoundNames}}}
                                 : errorOf([&] { config["hyperparameters"].update(checkedSpace({{name, range}})); });
        if (flaw) {
            m_experiment.warn({"space.not_added", {{"name", name}, {"cause", flaw}}});
        } else {
            names.insert(name);
        }
    }
    if (names.size() > m_experiment->foundNames.size()) {
        Experiment next = m_course.revisedTo(std::move(config));
        next.foundNames = std::move(names);
        m_course.apply(m_experiment.isSearching() ? m_course.draftToSearch(std::move(next))
                                                  : m_course.draftAsItStands(std::move(next)));
    }
}

} // namespace thresher
