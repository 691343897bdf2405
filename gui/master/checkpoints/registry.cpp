#include "gui/master/checkpoints/registry.h"

#include "gui/master/store/store.h"

namespace thresher {
namespace {

template <class Entry>
void annotate(Entry& entry, const api::ChangeModel& request) {
    entry.name = request.name.value_or(entry.name);
    entry.notes = request.notes.value_or(entry.notes);
    for (const std::string& label : request.addedLabels) {
        if (std::ranges::count(entry.labels, label) == 0) {
            entry.labels.push_back(label);
        }
    }
    for (const std::string& label : request.removedLabels) {
        std::erase(entry.labels, label);
    }
}

} // namespace

Registry::Registry(Surroundings& surroundings, CheckpointLedger& checkpoints)
    : m_surroundings(surroundings), m_checkpoints(checkpoints) {
    for (const Model& model : surroundings.store.models()) {
        m_models[model.name] = model;
    }
}

std::vector<Model> Registry::models() const {
    std::vector<Model> models(m_models.size());
    std::ranges::transform(m_models, models.begin(), [](const auto& entry) { return entry.second; });
    return models;
}

Model Registry::apply(const api::ChangeModel& request, const std::string& person) {
    using Kind = api::ChangeModel::Kind;
    const bool isNew =
        request.kind == Kind::Create || (request.kind == Kind::Register && !m_models.contains(request.model));
    const Model before = isNew ? create(request.model) : find(request.model);
    Model model = before;
    model.owner = isNew ? person : model.owner;
    const auto version = std::ranges::find(model.versions, request.version, &ModelVersion::number);
    if (request.version && version == model.versions.end()) {
        refuse("model.no_version", {{"name", model.name}, {"version", *request.version}});
    }
    if (request.kind == Kind::Get) {
        return model;
    }
    if (request.kind == Kind::Delete && !request.version) {
        replace(before, nullptr);
        return model;
    }
    if (request.kind == Kind::Register) {
        const Checkpoint& checkpoint = m_checkpoints.stored(request.checkpoint);
        model.versions.push_back(
            {.number = ++model.lastNumber, .checkpoint = checkpoint.uuid, .created = m_surroundings.now()});
        annotate(model.versions.back(), request);
    } else if (request.kind == Kind::Delete) {
        model.versions.erase(version);
    } else if (request.version) {
        annotate(*version, request);
    } else {
        annotate(model, request);
    }
    if (model.name != before.name) {
        std::ignore = create(model.name);
    }
    replace(before, &model);
    return model;
}

Model Registry::find(const std::string& name) const {
    const auto found = m_models.find(name);
    if (found == m_models.end()) {
        std::vector<std::string> names(m_models.size());
        std::ranges::transform(m_models, names.begin(), [](const auto& entry) { return entry.first; });
        refuse("model.unknown", {{"name", name}, {"hint", suggestion(name, names)}});
    }
    return found->second;
}

Model Registry::create(const std::string& name) const {
    if (name.find_first_not_of(" \t\n") == std::string::npos) {
        refuse("model.no_name");
    }
    if (m_models.contains(name)) {
        refuse("model.exists", {{"name", name}});
    }
    return {.name = name, .created = m_surroundings.now()};
}

void Registry::replace(const Model& before, const Model* after) {
    m_models.erase(before.name);
    m_surroundings.store.remove(before);
    if (after != nullptr) {
        m_surroundings.store.save(m_models[after->name] = *after);
        for (const ModelVersion& version : after->versions) {
            m_checkpoints.setRegistered(version.checkpoint, true);
        }
    }
    for (const ModelVersion& old : before.versions) {
        const auto hasIt = [&](const auto& entry) {
            return std::ranges::count(entry.second.versions, old.checkpoint, &ModelVersion::checkpoint) > 0;
        };
        if (std::ranges::none_of(m_models, hasIt)) {
            m_checkpoints.setRegistered(old.checkpoint, false);
            m_released.push_back(old.checkpoint);
        }
    }
}

} // namespace thresher
