package pluginclient

import (
	"fmt"
	"iter"
	"sync"

	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // registers tfplugin5
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server" // registers tfplugin6
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// method is a gRPC method of the provider service.
type method struct {
	path              string
	request, response protoreflect.MessageType
}

// methodsByProtocol returns the methods of protocols 5 and 6, by their names in protocol 6.
//
// terraform-plugin-go has no client, and its generated messages are internal. A
// second copy of them would conflict in the global protobuf registry, so this
// package uses the registered types through reflection.
var methodsByProtocol = sync.OnceValue(func() map[int]map[string]method {
	methods := map[int]map[string]method{5: {}, 6: {}}
	for name6, name5 := range map[string]string{
		"GetProviderSchema":      "GetSchema",
		"ValidateResourceConfig": "ValidateResourceTypeConfig",
		"UpgradeResourceState":   "UpgradeResourceState",
		"PlanResourceChange":     "PlanResourceChange",
	} {
		methods[5][name6] = findMethod("tfplugin5.Provider", name5)
		methods[6][name6] = findMethod("tfplugin6.Provider", name6)
	}
	return methods
})

// findMethod panics if the method is not registered.
func findMethod(service, name string) method {
	descriptor := mustFind(protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name))).(protoreflect.MethodDescriptor)
	return method{
		path:     "/" + service + "/" + name,
		request:  mustFind(protoregistry.GlobalTypes.FindMessageByName(descriptor.Input().FullName())),
		response: mustFind(protoregistry.GlobalTypes.FindMessageByName(descriptor.Output().FullName())),
	}
}

func mustFind[T any](value T, err error) T {
	if err != nil {
		panic(fmt.Sprintf("pluginclient: terraform-plugin-go did not register the protocol: %v", err))
	}
	return value
}

// message is a protobuf message of either protocol. The two use the same field names.
type message struct{ reflected protoreflect.Message }

func (m message) findField(name protoreflect.Name) protoreflect.FieldDescriptor {
	return m.reflected.Descriptor().Fields().ByName(name)
}

// has is false for a field that is not set, or that this protocol lacks.
func (m message) has(name protoreflect.Name) bool {
	field := m.findField(name)
	return field != nil && m.reflected.Has(field)
}

func (m message) get(name protoreflect.Name) protoreflect.Value {
	return m.reflected.Get(m.findField(name))
}

// getMessage returns an empty message for a field that is not set.
func (m message) getMessage(name protoreflect.Name) message {
	return message{m.get(name).Message()}
}

// listMessages iterates over a repeated field.
func (m message) listMessages(name protoreflect.Name) iter.Seq[message] {
	return func(yield func(message) bool) {
		list := m.get(name).List()
		for i := range list.Len() {
			if !yield(message{list.Get(i).Message()}) {
				return
			}
		}
	}
}

// set sets a scalar field to a bool, int64, string or []byte.
func (m message) set(name protoreflect.Name, value any) {
	m.reflected.Set(m.findField(name), protoreflect.ValueOf(value))
}

// addMessage sets a field to an empty message, and returns that message.
func (m message) addMessage(name protoreflect.Name) message {
	return message{m.reflected.Mutable(m.findField(name)).Message()}
}

func (m message) setStringMap(name protoreflect.Name, entries map[string]string) {
	for key, value := range entries {
		m.reflected.Mutable(m.findField(name)).Map().Set(protoreflect.ValueOfString(key).MapKey(), protoreflect.ValueOfString(value))
	}
}
